// A POD folder and an add-on for it. Paddock builds no POD files, so these are the ones that its tests lay out by hand.
import { zipSync } from 'fflate';
import { carFile, circuitFile, pictureFile } from '../../test/pod/block-files.js';
import * as pod from '../../test/pod/small-files.js';

const CIRCUITS = ['Beltane', 'Burrow'];
const CARS = ['ALIEN', 'GAMMA'];

/** `POD/`, `Canyon.bl4` and `Canyon.zip`. */
export function standInPod() {
  const rows = CIRCUITS.map((stem, index) => pod.circuitRow({ stem, number: index + 1 }));
  const data = [
    ['Binary/Scripts/CIRCUITS.BIN', pod.circuitList(rows.length, rows)],
    ['Binary/Scripts/VOITURES.BIN', pod.carList(CARS)],
    ['Binary/Scripts/VOITURE2.BIN', pod.carList(CARS)],
    ['Binary/Scripts/BETAMNU.BIN', pod.menuTree(pod.TWO_MENUS)],
    ['Binary/Scripts/HABI.BIN', pod.display(pod.DISPLAY_LINES)],
    ['Binary/LOGO.BBM', pictureFile()],
    ['Params/Alien.prb', pod.setupFile([pod.FAST])],
    ...CIRCUITS.map((stem) => [`Binary/Circuits/${stem}.bl4`, circuitFile()]),
    ...CARS.map((stem) => [`Binary/Voitures/${stem}.BV4`, carFile({ set: stem })]),
  ];
  return [
    ...data.map(([name, bytes]) => ({ name: `POD/Data/${name}`, bytes })),
    { name: 'Canyon.bl4', bytes: circuitFile() },
    { name: 'Canyon.zip', bytes: zipSync({ 'Canyon.bl4': circuitFile() }) },
  ];
}
