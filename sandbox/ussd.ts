import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from './paystack/replies.ts';
import { phoneKey, type Dialogue, type World } from './world.ts';

const KEPT_DIALOGUES = 200;
/** As long as a network is reported to wait for an application. */
const TIMEOUT_MS = 25_000;
const NETWORKS: [RegExp, string][] = [
  [/^233[25]0/u, 'VODAFONE'],
  [/^233[25][67]/u, 'AIRTELTIGO'],
];

const reply = z.object({ message: z.string(), continueSession: z.boolean() });

async function callBack(
  world: World,
  dialogue: Dialogue,
  userData: string,
  newSession: boolean,
): Promise<Dialogue> {
  const { id: sessionID, msisdn } = dialogue;
  const network = NETWORKS.find(([prefix]) => prefix.test(msisdn))?.[1] ?? 'MTN';
  try {
    const response = await fetch(world.ussd?.url ?? '', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ sessionID, userID: 'sandbox', newSession, msisdn, userData, network }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { message, continueSession } = reply.parse(await response.json());
    return Object.assign(dialogue, { screen: message, open: continueSession });
  } catch {
    return Object.assign(dialogue, { screen: 'Connection problem.', open: false });
  }
}

/** Plays the network and Arkesel, which pass on only what starts with the installation's code. */
export async function dial(world: World, phone: string, dialled: string): Promise<Dialogue> {
  const dialogue = {
    id: randomUUID(),
    msisdn: phoneKey(phone),
    screen: 'Invalid MMI code.',
    open: false,
  };
  world.dialogues = [...world.dialogues.slice(1 - KEPT_DIALOGUES), dialogue];
  const text = dialled.replace(/\s/gu, '');
  const code = world.ussd?.code;
  const ours =
    code && (text === code || (text.startsWith(code.replace('#', '*')) && text.endsWith('#')));
  return ours ? callBack(world, dialogue, text, true) : dialogue;
}

export async function enter(world: World, id: string, entry: string): Promise<Dialogue> {
  const dialogue = world.dialogues.find((each) => each.id === id);
  if (!dialogue) throw new Refusal(404, 'The sandbox has no such USSD session');
  return dialogue.open ? callBack(world, dialogue, entry, false) : dialogue;
}
