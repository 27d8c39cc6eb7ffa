// The running tasks, and the messages shown to the user.
import { signal } from '@preact/signals';
import { PaddockError, messageOf } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { describeForPage, forPage, pageWording } from '../ui/wording.ts';

export type Tone = 'good' | 'note' | 'warning' | 'error';

interface Message {
  tone: Tone;
  text: string;
  details: readonly string[];
}

interface Task {
  title: string;
  step: string;
}

const SUCCESS_MILLISECONDS = 6000;
const MOST_MESSAGES = 3;

export const messages = signal<readonly Message[]>([]);
export const tasks = signal<readonly Task[]>([]);

export function dismiss(message: Message): void {
  messages.value = messages.value.filter((each) => each !== message);
}

// An error is about the page that it happened on.
addEventListener(
  'hashchange',
  () => (messages.value = messages.value.filter(({ tone }) => tone !== 'error')),
);

/** Shows a message. Warnings and errors stay until they are dismissed. */
export function tell(tone: Tone, text: string, details: readonly string[] = []): void {
  const message = { tone, text, details };
  // Earlier success messages would only cover the page.
  const kept = messages.value.filter((each) => each.text !== text && each.tone !== 'good');
  messages.value = [...kept, message].slice(-MOST_MESSAGES);
  if (tone === 'good' || tone === 'note')
    setTimeout(() => dismiss(message), SUCCESS_MILLISECONDS * (1 + details.length));
}

/** What Chromium and Firefox, or Safari, say when `import()` cannot fetch a file. They give no code. */
const FAILED_IMPORT = /dynamically imported module|module script failed/;

export const PART_NOT_LOADED =
  'Part of the studio could not be loaded. If `paddock studio` has been closed, download any edits, then start it again.';

export function inPlainWords(error: unknown, wording = pageWording): string {
  if (error instanceof PaddockError) return describeForPage(error, wording);
  if (FAILED_IMPORT.test(messageOf(error))) return PART_NOT_LOADED;
  return `Paddock hit a bug (${messageOf(error)}). Please report it, with what you were doing.`;
}

/**
 * Does long work with its progress on show, and then tells its notes and warnings, under `done` if given.
 * It never rejects: a failure is told to the user, and gives nothing.
 */
export async function runTask<T>(
  title: string,
  work: (reporter: Reporter) => Promise<T>,
  done?: string,
): Promise<T | undefined> {
  const task: Task = { title, step: '' };
  const [notes, warnings]: string[][] = [[], []];
  tasks.value = [...tasks.value, task];
  // What the last run of the same task said may no longer be true.
  messages.value = messages.value.filter(({ text }) => text !== title && text !== `${title} failed`);
  try {
    const result = await work({
      step(text) {
        task.step = text;
        tasks.value = [...tasks.value];
      },
      note: (text, details) => notes.push(forPage({ text, ...details })),
      warn: (text, details) => warnings.push(forPage({ text, ...details })),
    });
    if (warnings.length > 0) tell('warning', done ?? title, [...warnings, ...notes]);
    else if (done || notes.length > 0) tell(done ? 'good' : 'note', done ?? title, notes);
    return result;
  } catch (error) {
    if (!(error instanceof PaddockError)) console.error(error);
    tell('error', `${title} failed`, [inPlainWords(error)]);
    return undefined;
  } finally {
    tasks.value = tasks.value.filter((each) => each !== task);
  }
}
