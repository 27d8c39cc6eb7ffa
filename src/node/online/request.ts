// One request to a public service, made as such services ask: named, one at a time, and waiting when told to.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Advice, advice, option } from '../../base/advice.ts';
import { PaddockError, messageOf } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import type { Reporter } from '../../base/reporter.ts';

const USER_AGENT = 'Paddock (a track builder for Viper Racing)';
const ATTEMPTS = 3;
const BUSY_STATUSES = [429, 502, 503, 504];
const LONGEST_WAIT_SECONDS = 120;

export interface Timing {
  /** How long a server may stay silent. Overpass thinks for up to 90 s before it answers. */
  silenceSeconds: number;
  /** Before a busy server is asked again, unless it names a time. */
  waitSeconds: number;
}

export const USUAL_TIMING: Timing = { silenceSeconds: 120, waitSeconds: 30 };

export interface Service {
  /** As in `map server`. */
  name: string;
  /** The option that names another. */
  option: string;
  url: string;
  timing: Timing;
  reporter: Reporter;
}

interface Answer {
  status: number;
  bytes: Uint8Array;
  retryAfterSeconds: number;
}

export function serviceError(
  service: Service,
  problem: string,
  code: string,
  first: Advice = 'Try again later',
): PaddockError {
  return new PaddockError(`The ${service.name} at ${new URL(service.url).host} ${problem}.`, {
    code,
    remedy: advice`${first}, or name another with ${option(service.option, 'URL')}.`,
  });
}

async function requestOnce(service: Service, url: string, body?: URLSearchParams): Promise<Answer> {
  const { silenceSeconds } = service.timing;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), 1000 * silenceSeconds);
  try {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      body,
      headers: { 'User-Agent': USER_AGENT },
      signal: giveUp.signal,
    });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      enforceLimit('mapBytes', (size += chunk.length), {
        remedy: 'Download a smaller part of the map yourself.',
      });
      chunks.push(chunk);
      timer.refresh();
    }
    const retryAfterSeconds = parseInt(response.headers.get('Retry-After') ?? '');
    return { status: response.status, bytes: new Uint8Array(Buffer.concat(chunks)), retryAfterSeconds };
  } catch (error) {
    if (error instanceof PaddockError) throw error;
    if (giveUp.signal.aborted)
      throw serviceError(service, `sent nothing for ${silenceSeconds} s`, 'online/no-answer');
    const reason = messageOf((error as Error).cause ?? error) || 'no connection';
    throw serviceError(
      service,
      `cannot be reached (${reason})`,
      'online/unreachable',
      'Check your connection',
    );
  } finally {
    clearTimeout(timer);
  }
}

/** The server's answer, once it is not busy. `bodyAt` gives each attempt's form, counted from 0. */
export async function request(
  service: Service,
  url: string,
  bodyAt?: (attempt: number) => URLSearchParams,
): Promise<Answer> {
  for (let attempt = 0; ; attempt++) {
    const answer = await requestOnce(service, url, bodyAt?.(attempt));
    if (!BUSY_STATUSES.includes(answer.status)) return answer;
    const seconds = answer.retryAfterSeconds >= 0 ? answer.retryAfterSeconds : service.timing.waitSeconds;
    if (attempt + 1 === ATTEMPTS || seconds > LONGEST_WAIT_SECONDS)
      throw serviceError(service, `is too busy (${answer.status})`, 'online/busy');
    service.reporter.step(`The ${service.name} is busy (${answer.status}); waiting ${seconds} s`);
    await sleep(1000 * seconds);
  }
}
