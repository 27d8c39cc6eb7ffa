// Advice that several families of rules give.

export const remakeLines = 'Make the lines again with `paddock track lines`.';

export const roadCodeRemedy =
  'A road that is meant to be dirt can keep its texture, but needs surface 0: use `paddock track surface --from dirt --to road`, or in a model name it `road`.';
