// Remedies that the core words for files in a folder, or for a command's own options, as they apply in a page.
import { type Advice, advice, option } from '../../base/advice.ts';

const WHEEL_OBJECTS = 'choose “Let me point them out”';
const ALL_GEARS = 'Under Tuning, give every gear a ratio, each lower than the one before.';
const SERVER_FAILED = 'Try again later, or download the files yourself and give them as “Map” and “Heights”.';
const DROP_ON_PAGE = 'Drop the picture on the texture page that it replaces.';

/** By the code of the error, remark or finding. */
export const PAGE_REMEDIES: Partial<Record<string, Advice>> = {
  // The editor
  'career/checksum': 'Set the checksum error to 0 under Fields.',
  'career/out-of-range': 'Correct the number under Fields.',
  'convert/needs-font': 'Drop the picture on the font that it replaces.',
  'convert/unsupported':
    'Choose a file of the same kind: a picture for a texture, a sound for a sound, and so on.',
  'folder/loose-file-ignored': 'Open the archive, and drop the file on its list of members.',
  'ground/no-match': '“Layers”, in the 3D view, shows what the ground has.',
  'line/sectors': "Number the sectors again under the line's Fields, or build the track again.",
  'mesh/many-vertices': "The Check panel's “Fix” simplifies it.",
  'mesh/too-large': 'Simplify it in the program that made it.',
  'model/right-handed': '',
  'pack/name-too-long': 'Give the file a shorter name.',
  'pack/unsupported-file': 'It takes pictures, sounds, models and members of other archives.',
  'physics/gear-step': ALL_GEARS,
  'physics/gears-ignored': ALL_GEARS,
  'physics/gears-lost': ALL_GEARS,
  'pod/cannot-add-page': DROP_ON_PAGE,
  'pod/circuit-count': "Duplicate or remove rows, with each row's buttons.",
  'pod/car-count': "Duplicate or remove rows, with each row's buttons.",
  'pod/file-missing': 'Copy the file in, or open its list from the library and remove its row.',
  'pod/needs-page': DROP_ON_PAGE,
  'pod/no-mesh': 'Any texture pages that come before that are in the list of members.',
  'pod/not-listed': 'Open the list from the library, duplicate a row, and give that its name.',
  'pod/page-mismatch': 'Drop a picture on the page instead, and it is converted to fit.',
  'pod/row-junk': 'Download it as JSON, delete the row\'s "kept", and bring it back with “Replace…”.',
  'pod/bad-setup': 'The command `paddock pod setup list` shows what the game would keep.',
  'scenery/invisible-object': 'Draw it again, or level the ground there.',
  'scenery/invisible-wall': 'Draw it, or remove the solid.',
  'sound/plays-once': 'For a sound that the game repeats, replace a sound that loops.',

  // The car wizard
  'car/crude-level':
    'To make your own, download that mesh as a GLB in the editor, and bring it back with “Replace…”.',
  'car/flat-model': 'Export the car alone.',
  'car/no-own-wheels': advice`Untick ${option('ownWheels')}, or go back to the first step and ${WHEEL_OBJECTS}.`,
  'car/nose-assumed': 'If it is the other end, press “Turn the car round”.',
  'car/nose-unclear': 'Press “Yes, that is the nose” or “Turn the car round”, in the first step.',
  'car/stray-point': 'Delete that point from the model.',
  'car/wheels-assumed': advice`To correct this, ${WHEEL_OBJECTS}, or type sizes such as ${option('wheelbase')}.`,
  'car/wheels-off-road': 'Delete that from the model. If they are no wheels, choose “The model has none”.',

  // The track designer
  'map/no-circuit': 'Draw or record the lap, and drop that file together with this map.',
  'map/incomplete': SERVER_FAILED,
  'online/bad-answer': SERVER_FAILED,
  'online/busy': SERVER_FAILED,
  'online/no-answer': SERVER_FAILED,
  'online/no-tiles': 'Give a file as “Heights”.',
  'online/refused': SERVER_FAILED,
  'online/too-wide': 'Download them yourself, and give them as “Map” and “Heights”.',
  'online/unreachable': 'Check your connection.',
  'outline/edges-assumed': 'To choose another, keep only that line in the file.',
  'outline/line-chosen': 'Once the file is traced, “Trace again…” shows the others.',
  'outline/no-pit-lane': 'Under “Place…”, put the “Pit lane” elsewhere, or move the “Start line”.',
  'outline/start-moved': '“Start line”, under “Place…”, puts it where you click.',

  // The game's pages
  'install/viper-replaced': '“Undo” on the Changes page ends that.',
  'league/ai-car-missing': "Add that car, or choose Viper as “The AI's car”.",
  'league/not-a-league': 'To install an ordinary pack, drop it on the library.',
  'league/two-vipers': "Leave that out, or choose Viper as “The AI's car”.",
  'patch/extras-dropped': '',
  'patch/skips-dropped': '',
  'play/modern-dll': "Move dinput.dll out of the game's folder, or press “Play”.",
};
