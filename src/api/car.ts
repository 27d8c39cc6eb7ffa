/** From a model and a specification to a car, and edits to existing cars. */
export { type CarSummary, type BuiltCar, buildCar } from '../car/build.ts';
export { type CurvePoint, type Dyno, type DynoOptions, dynoOf } from '../car/dyno/dyno.ts';
export { type EditedCar, replaceBody, addLevels } from '../car/edit-body.ts';
export { type RenameOptions, renameCar } from '../car/rename.ts';
export { type Field, type FieldChange, listFields, setFields } from '../car/set.ts';
export { type CarSource, readCarSource } from '../car/source.ts';
