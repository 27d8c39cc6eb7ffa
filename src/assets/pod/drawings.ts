// POD's menus and race display as SVG plans. They show where things are, not what the game draws.
import { action, advice } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { sameName } from '../../base/files.ts';
import type { Display } from '../../formats/pod/display.ts';
import type { Menu, MenuItem, MenuTree } from '../../formats/pod/menus.ts';

const [WIDTH, HEIGHT] = [640, 480];
const COLUMNS = 3;
const GUTTER = 16;
const Ink = { screen: '#10151c', line: '#6cb6ff', list: '#ffb454', text: '#e8edf2' } as const;

/** XML cannot hold control characters, even as references. */
const escaped = (text: string) =>
  text.replace(/\p{Cc}/gu, ' ').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function tag(name: string, attributes: Record<string, string | number>, content = ''): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${pairs.join('')}>${content}</${name}>\n`;
}

const label = (x: number, y: number, text: string, more = {}) =>
  tag('text', { x, y, fill: Ink.text, ...more }, escaped(text));
const screen = tag('rect', { width: WIDTH, height: HEIGHT, fill: Ink.screen });

function document(width: number, height: number, content: string, left = 0, top = 0): string {
  const frame = { width, height, viewBox: `${left} ${top} ${width} ${height}` };
  return tag(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', ...frame, 'font-family': 'sans-serif', 'font-size': 11 },
    `\n${content}`,
  );
}

function itemDrawing(
  { top, bottom, left, right, label: text, type, action }: MenuItem,
  index: number,
): string {
  const [x, y] = [Math.min(left, right), Math.min(top, bottom)];
  const stroke = type === 6 || type === 10 ? Ink.list : Ink.line;
  const box = { x, y, width: Math.abs(right - left), height: Math.abs(bottom - top), fill: 'none', stroke };
  const hint = tag('title', {}, `Item ${index}: type ${type}, action ${action}`);
  return tag('g', {}, hint + tag('rect', box) + label(x + 3, y + 12, `${index} ${text}`.trim()));
}

const menuDrawing = ({ number, name, items }: Menu) =>
  screen +
  items.map(itemDrawing).join('') +
  label(6, HEIGHT - 8, `Menu ${number}: ${name}`, { 'font-size': 14 });

function menuCalled({ menus }: MenuTree, wanted: string): Menu {
  const menu = menus.find(
    ({ number, name }) => String(number) === wanted.trim() || sameName(name, wanted.trim()),
  );
  if (menu) return menu;
  throw new PaddockError(`There is no menu "${wanted}".`, {
    code: 'pod/no-such-menu',
    remedy: advice`${action('info')} lists their numbers and names.`,
  });
}

/** One menu's screen or, with none chosen, a sheet of them all. */
export function menusToSvg(tree: MenuTree, chosen?: string): string {
  const menus = chosen === undefined ? tree.menus : [menuCalled(tree, chosen)];
  if (menus.length === 1) return document(WIDTH, HEIGHT, menuDrawing(menus[0]));
  const [across, down] = [WIDTH + GUTTER, HEIGHT + GUTTER];
  const screens = menus.map((menu, index) => {
    const place = { x: (index % COLUMNS) * across, y: Math.floor(index / COLUMNS) * down };
    return tag(
      'svg',
      { ...place, width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
      menuDrawing(menu),
    );
  });
  return document(
    Math.min(COLUMNS, menus.length) * across - GUTTER,
    Math.ceil(menus.length / COLUMNS) * down - GUTTER,
    screens.join(''),
  );
}

/** Each element at its stored x and y. Those may be relative to its parent, so some lie off the screen. */
export function displayToSvg({ elements }: Display): string {
  const marks = elements.map(({ slot, kind, parent, font, x, y }) => {
    const hint = tag('title', {}, escaped(`Slot ${slot}: kind ${kind}, parent ${parent}, font ${font}`));
    const isNearRight = x > WIDTH - 80;
    const text = label(
      x + (isNearRight ? -6 : 6),
      y + 4,
      `${slot} ${kind}`,
      isNearRight ? { 'text-anchor': 'end' } : {},
    );
    return tag('g', {}, hint + tag('circle', { cx: x, cy: y, r: 3, fill: Ink.line }) + text);
  });
  const span = (axis: 'x' | 'y', size: number) => {
    const outside = elements.map((element) => element[axis]).filter((value) => value < 0 || value > size);
    const start = Math.min(0, ...outside.map((value) => value - GUTTER));
    return [start, Math.max(size, ...outside.map((value) => value + GUTTER)) - start];
  };
  const [left, width] = span('x', WIDTH);
  const [top, height] = span('y', HEIGHT);
  const surround = tag('rect', { x: left, y: top, width, height, fill: '#39414d' });
  return document(width, height, surround + screen + marks.join(''), left, top);
}
