import * as small from '../../pod/small-files.js';

export const samples = {
  'pod/circuit-list': [small.firstCircuitList(), small.retailCircuitList(2)],
  'pod/car-list': [small.carList(['ALIEN', 'GAMMA'])],
};
