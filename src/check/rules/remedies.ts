// Advice that several families of rules give.
import { action, advice } from '../../base/advice.ts';

export const remakeLines = advice`Make the lines again with ${action('track lines')}.`;

export const roadCodeRemedy = advice`A road that is meant to be dirt can keep its texture, but needs surface 0: use ${action('track surface', { options: { from: 'dirt', to: 'road' } })}, or in a model name it \`road\`.`;
