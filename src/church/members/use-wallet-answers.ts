import { useRef, useState } from 'react';
import type { RollMember } from '#common/members/api/roll.ts';
import { answerWallets, undoWalletAnswer } from '#common/members/api/wallets.ts';
import { MOST_UNDONE_GIFTS } from '#common/members/roll.ts';
import type { CallInput, CallOutput } from '#common/platform/api/call.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import type { Failure } from '#src/offline/exchange.ts';

type Sent = CallInput<typeof answerWallets>['body']['answers'][number];
export type Answer = Omit<Sent, 'member_id'> & { member: RollMember | null };

/** Without an outcome, it is on its way. */
export type GivenAnswer = Answer & {
  outcome?: CallOutput<typeof answerWallets>['outcomes'][number];
};

export interface WalletAnswers {
  settled: ReadonlyMap<string, GivenAnswer>;
  answer: (answers: Answer[]) => void;
  undo: (giftId: string) => void;
}

/** What was answered on this screen, by gift. An answer that fails is a question again. */
export function useWalletAnswers(): WalletAnswers {
  const { at } = useChurch();
  const report = useReportFailure();
  const latest = useRef(new Map<string, GivenAnswer>());
  const [settled, show] = useState<ReadonlyMap<string, GivenAnswer>>(new Map());

  function note(giftId: string, state?: GivenAnswer): void {
    if (state) latest.current.set(giftId, state);
    else latest.current.delete(giftId);
    show(new Map(latest.current));
  }

  async function send(answers: Answer[]): Promise<Failure | undefined> {
    for (const each of answers) note(each.gift_id, each);
    const sent = answers.map(({ member, ...rest }) => ({
      ...rest,
      member_id: member?._id ?? null,
    }));
    const failure = await runMutation(
      { call: answerWallets, body: { ...at, answers: sent } },
      ({ outcomes }) =>
        answers.map((each, index) => note(each.gift_id, { ...each, outcome: outcomes[index] })),
      { invalidates: 'always' },
    );
    if (failure) for (const each of answers) note(each.gift_id);
    return failure;
  }

  async function undo(was: GivenAnswer): Promise<Failure | undefined> {
    note(was.gift_id, { ...was, outcome: undefined });
    const failure = await runMutation({
      call: undoWalletAnswer,
      body: {
        ...at,
        gift_id: was.gift_id,
        other_gift_ids: was.outcome?.other_gift_ids.slice(0, MOST_UNDONE_GIFTS),
      },
    });
    note(was.gift_id, failure && was);
    return failure;
  }

  return {
    settled,
    answer(answers) {
      const open = answers.filter(({ gift_id }) => !latest.current.has(gift_id));
      if (open.length > 0) report(send(open));
    },
    undo(giftId) {
      const was = latest.current.get(giftId);
      if (was?.outcome) report(undo(was));
    },
  };
}
