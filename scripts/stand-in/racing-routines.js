// Small working routines around the signatures of the game's race and menu code (docs/formats/viper-engine.md).
import { byte, dword, float } from './assembler.js';

export const obstacle = `
  resetObstacle: 56 8B C1 57 B9 0C 00 00 00 8D B0 78 04 00 00 8D 78 38 F3 A5 8B C8 E8 >nothing 5F 5E C3 8B FF
  wakeObstacle: 56 8B F1 C6 81 AC 04 00 00 01 5E C3 align`;

/** Both forms of advanceBead read through the line's segment, and give back its first word. */
export const exeBead = `
  advanceBead: 83 EC 28 53 56 57 55 8B F9
    FF 15 &profiler 68 &two FF 15 &profiler 89 44 24 30 83 C4 04 33 DB FF 15 &profiler
    8B 47 08 8B 77 04 33 ED
  advanceBead+43 8B 06 03 C3 FF 74 24 2C 8F 05 &profilerHandle 5D 5F 5E 5B 83 C4 28 C3 align`;

export const binBead = `
  advanceBead: 83 EC 24 53 56 57 33 DB 8B 41 08 8B 71 04
    55 8B F9 33 ED 89 44 24 14 88 5C 24 13 D9 44 24 14 D8 0D &two 8B 0E 83 C1 04
    DD D8 8D 44 19 FC 5D 5F 5E 5B 83 C4 24 C3 align`;

/** checkModule(1) panics, by writing to address 0, as the module has no owner. */
export const moduleCheck = `
  checkModule: 8B 44 24 04 56 8D 34 C5 F8 FF FF FF E8 >currentTask 3B 86 &owners 74 33
    A3 00 00 00 00 checkModule+4C 5E C3 align
  currentTask: B8 07 00 00 00 C3 align`;

export const swerve = `
  swerve: 83 EC 04 56 68 CD CC CC 3D 8B 81 0C 0F 00 00 8B F1 89 81 D0 0F 00 00 58 5E 83 C4 04 C3 align`;

/** Stores x, y, width and height in `listBox`. */
export const carList = ([x, y, width, height]) => `
  carList: 68 ${dword(height)} 6A ${byte(width)} 68 ${dword(y)} 68 ${dword(x)} 51 6A 14
    58 58 B8 &listBox 8F 00 8F 40 04 8F 40 08 8F 40 0C C3 align`;

/** Stores the five values in `ball`, and then the speed as a car's throw reads it: the signature has only the aeroplane's. */
export const hornBall = `
  throwBall: BB &blank 8B EB B9 &ball
    D9 EE D8 25 &ballCooldown D9 E0 D9 11 D8 9B 78 04 00 00
    D9 E8 D8 0D &ballSpeed D8 83 38 02 00 00 D9 59 04
    D9 EE 8B 44 24 18 D8 05 &ballAhead D9 59 08
    D9 45 28 D8 05 &ballUp D9 59 0C
    D9 05 &ballSpeed D9 59 14
    83 EC 30
  makeBall: C7 44 24 00 4C 4C 41 42 makeBall+57 6A 40 C7 44 24 28 ${float(18)}
    8B 44 24 28 89 41 10 83 C4 34 C3 align`;

export const hackGetters = ['hasHornBall', 'hasSecondHack', 'hasThirdHack']
  .map((name) => `${name}: 80 3D &inCareer 00 74 0C 80 3D &hackOn 00 74 03 B0 01 C3 32 C0 C3 align`)
  .join('\n');

/** Both give 1 when the upgrade in ecx is on sale in the first season. */
export const upgrades = `
  canBuy: 57 8B F9 B8 &blank 8B 80 24 01 00 00 40 3B 47 64 0F 9D C1 83 C7 40 0F B6 C1 5F C3 align
  isListed: 57 83 EC 14 8B C1 8B 78 64 E8 >career 8B 80 24 01 00 00 40 3B F8 0F 9E C1 88 4C 24 13
    0F B6 44 24 13 83 C4 14 5F C3 align
  career: B8 &blank C3 align`;
