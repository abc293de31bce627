import { CircleHelp, Lightbulb, SquareCheck, StickyNote } from 'lucide-react';
import type { Output } from '../api/client';

export type Item = Output<'POST /items'>;
export type ItemType = Item['type'];

export const ITEM_ICONS = { note: StickyNote, idea: Lightbulb, doubt: CircleHelp, action: SquareCheck };
export const ITEM_TYPES = Object.keys(ITEM_ICONS) as ItemType[];

/** The title goes without saying inside its own memory: "Biology, p. 44" is "p. 44". */
export const placeIn = ({ title, citation }: Pick<Item, 'title' | 'citation'>) =>
  citation.label.slice(title.length + 2);
