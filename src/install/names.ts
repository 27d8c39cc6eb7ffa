// What Paddock itself puts in a game's data folder. The game looks in no subfolder.

/** The journal and the store of originals. It is there only while a change is in force. */
export const JOURNAL_FOLDER = 'paddock-journal';

/** Copies that are the user's to keep or delete. */
export const BACKUP_FOLDER = 'paddock-backups';

/** The texts that came with each mod. */
export const README_FOLDER = 'paddock-readmes';

export const LOCK_NAME = 'paddock.lock';

/** Where POD keeps its lists, below its `Data` folder. It is what marks a folder as POD's. */
export const POD_SCRIPTS = 'Binary/Scripts';

/** Old versions of a mod lie in such folders, and must not pass for further mods. */
export const isSetAside = (name: string): boolean =>
  name.startsWith('.') || [BACKUP_FOLDER, JOURNAL_FOLDER].includes(name);
