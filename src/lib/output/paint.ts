import { type Style, styleMark } from './safe-text.js';

/** Marks text with a style, which `forLog` turns into a colour or drops. */
export function paint(style: Style, text: string): string {
  return `${styleMark(style)}${text}${styleMark('reset')}`;
}
