import type { Member, WillState } from './state'

type PackedMember = [string, Member['standing'], number, number, number[]]
type Packed = [number | null, number, number, number, number[], PackedMember[]]

/** A state as one short string, in a fifth of the memory that its dozen small objects take. */
export function pack(state: WillState): string {
  const { repliedAt = null, botStreak, willingness, unaddressedAt } = state
  const members = state.members.map((it) => [
    it.id,
    it.standing,
    it.servedAt,
    it.rounds,
    it.addressedAt,
  ])
  const fields = [repliedAt, botStreak, willingness.score, willingness.at, unaddressedAt, members]
  // V8 keeps a long result of `stringify` as a tree of pieces, but that of `join` in one.
  return fields.map((field) => JSON.stringify(field)).join()
}

export function unpack(packed: string): WillState {
  const [repliedAt, botStreak, score, at, unaddressedAt, members] = JSON.parse(
    `[${packed}]`,
  ) as Packed
  return {
    repliedAt: repliedAt ?? undefined,
    botStreak,
    willingness: { score, at },
    unaddressedAt,
    members: members.map(unpackMember),
  }
}

function unpackMember([id, standing, servedAt, rounds, addressedAt]: PackedMember): Member {
  return { id, standing, servedAt, rounds, addressedAt }
}
