/** From a model and a specification to a car, and edits to existing cars. */
export { type CarSummary, type BuiltCar, buildCar } from '../jobs/build-car.ts';
export { type CurvePoint, type Dyno, type DynoOptions, dynoFile, dynoOf } from '../car/dyno/dyno.ts';
export { type EditedCar, replaceBody, addLevels } from '../jobs/edit-car-body.ts';
export { type RenameOptions, renameCar } from '../car/rename.ts';
export { type Field, type FieldChange, listFields, setFields } from '../jobs/tune-car.ts';
export { type CarSource, readCarSource } from '../car/source.ts';
