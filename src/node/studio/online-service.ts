import { toBase64 } from '@exodus/bytes/base64.js';
import { type NamedFile, inputAmong } from '../../base/files.ts';
import type { OnlineService, SentFile } from '../../jobs/studio/protocol.ts';
import { type Servers, fetchCircuitsAt, fetchPlace } from '../online/fetch-place.ts';

const sent = ({ name, bytes }: NamedFile): SentFile => ({ name, base64: toBase64(bytes) });

/** The page says which place it wants, and never which server to ask. Nothing is written until it saves the project. */
export const onlineService = (servers: Servers): OnlineService => ({
  circuitsAt: async (place, _, reporter) =>
    sent({ name: 'circuit.osm.json', bytes: await fetchCircuitsAt(place, undefined, servers, reporter) }),

  async fetchPlace(options, [lap, ...others], reporter) {
    const files: SentFile[] = [];
    for await (const file of fetchPlace(inputAmong(lap, others), options, servers, reporter))
      files.push(sent(file));
    return files;
  },
});
