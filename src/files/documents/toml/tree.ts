import type { Member } from '../syntax.js';
import type { KeyPath } from '../value.js';
import type { Section } from './outline.js';

/** How a value is written. A table's parts may be scattered over the file. */
export interface Branch {
  path: KeyPath;
  children: Map<string | number, Branch>;
  /** The pair that holds all of it. */
  pair?: Member;
  /** Its own header. */
  section?: Section;
  /** The section that its pairs stand in: its own, or the one where dotted keys define it. */
  home?: Section;
  /** The pairs of `home` that write it or a part of it. */
  pairs: Member[];
  /** The sections at and below it, in the order of the file. */
  sections: Section[];
}

export function treeOf(sections: Section[]): Branch {
  const root = newBranch([]);
  for (const section of sections) {
    const table = descend(root, section.path, (branch) => branch.sections.push(section));
    table.section = table.home = section;
    for (const pair of section.node.members) {
      const leaf = descend(table, pair.path, (branch) => {
        branch.home = section;
        branch.pairs.push(pair);
      });
      leaf.pair = pair;
    }
  }
  return root;
}

/** Visits every branch along a path, both ends included, and returns the last. */
function descend(from: Branch, path: KeyPath, visit: (branch: Branch) => void): Branch {
  let branch = from;
  visit(branch);
  for (const key of path) {
    const child = branch.children.get(key) ?? newBranch([...branch.path, key]);
    branch.children.set(key, child);
    branch = child;
    visit(branch);
  }
  return branch;
}

function newBranch(path: KeyPath): Branch {
  return { path, children: new Map(), pairs: [], sections: [] };
}

/** Where a section's last statement ends. */
export function endOf({ node }: Section): number {
  return (node.members.at(-1)?.node ?? node).end;
}
