import { normalizeChurchCode, type ChurchLevel } from '#common/churches/church-levels.ts';
import { foldName } from '#common/platform/fold-name.ts';
import type { Editable } from '#server/churches/core/church-fields.ts';
import type { Church, Setup } from '#server/churches/core/tables/churches.ts';

export type Drafted = Editable & Pick<Church, 'id' | 'level' | 'status' | 'payoutAccount'>;

/** A church as it is, if it is, and as the file would leave it. */
export interface DraftNode {
  before: Drafted | null;
  after: Drafted;
  setupBefore: Setup;
  setup: Setup;
  /** The row that describes it. */
  row?: number;
}

type Placed = Pick<Drafted, 'name' | 'level' | 'parentId' | 'town'>;

/** Churches that stand alone clash only within a town. */
function placeKey({ name, level, parentId, town }: Placed): string {
  return `${parentId ?? foldName(town ?? '')}|${level}|${foldName(name)}`;
}

/** The whole tree in memory, with what a file adds to it. */
export class DraftTree {
  readonly nodes = new Map<string, DraftNode>();
  readonly #byCode = new Map<string, DraftNode>();
  readonly #byPlace = new Map<string, DraftNode>();
  readonly #byName = new Map<string, DraftNode[]>();
  readonly #headquarters: DraftNode[] = [];

  add(node: DraftNode): DraftNode {
    const { id, code, name, level } = node.after;
    this.nodes.set(id, node);
    this.#byCode.set(code, node);
    this.#byPlace.set(placeKey(node.after), node);
    if (level === 'hq') this.#headquarters.push(node);
    const nameKey = `${level}|${foldName(name)}`;
    const namesakes = this.#byName.get(nameKey);
    if (namesakes) namesakes.push(node);
    else this.#byName.set(nameKey, [node]);
    return node;
  }

  withCode(code: string): DraftNode | undefined {
    return this.#byCode.get(normalizeChurchCode(code));
  }

  at(place: Placed): DraftNode | undefined {
    return this.#byPlace.get(placeKey(place));
  }

  /** `Madina` also finds `Madina District`, if nothing has the very name. */
  named(level: ChurchLevel, name: string): DraftNode[] {
    const find = (spelt: string): DraftNode[] | undefined => this.#byName.get(`${level}|${spelt}`);
    const folded = foldName(name);
    return (
      find(folded) ?? find(`${folded} ${level}`) ?? find(folded.replace(` ${level}`, '')) ?? []
    );
  }

  hasHeadquarters(): boolean {
    return this.#headquarters.length > 0;
  }

  /** What an area lies under if its row does not say. */
  onlyHeadquarters(): DraftNode | null {
    return (this.#headquarters.length === 1 && this.#headquarters[0]) || null;
  }
}
