import { extensionOf } from '../base/files.ts';

export const isCar = (fileName: string): boolean => extensionOf(fileName) === '.car';
