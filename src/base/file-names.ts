// Names that Paddock gives or looks for. The game loads nothing from a subfolder of its data folder.

/** The journal and the store of originals. It is there only while a change is in force. */
export const JOURNAL_FOLDER = 'paddock-journal';

/** Copies that are the user's to keep or delete. */
export const BACKUP_FOLDER = 'paddock-backups';

/** What `uninstall` and `undo` took out of the game, which is the user's to keep or delete. */
export const REMOVED_FOLDER = 'paddock-removed';

/** The texts that came with each mod. */
export const README_FOLDER = 'paddock-readmes';

/** The manifest in a league's pack. */
export const LEAGUE_FILE = 'paddock-league.json';

export const LOCK_NAME = 'paddock.lock';

/** Where a patched engine writes its logs. `c:\log.log` has room for one more character, so no longer name fits. */
export const LOG_FOLDER = 'log';

export const PACK_EXTENSIONS = ['.zip', '.rar', '.7z'];

/** Where POD keeps its lists, below its `Data` folder. It is what marks a folder as POD's. */
export const POD_SCRIPTS = 'Binary/Scripts';

/** Old versions of a mod lie in such folders, and must not pass for further mods. */
export const isSetAside = (name: string): boolean =>
  name.startsWith('.') || [BACKUP_FOLDER, JOURNAL_FOLDER, README_FOLDER, REMOVED_FOLDER].includes(name);
