export interface Timed {
  ms: number
  /** The camera rests here. */
  pause?: boolean
}

/** About half the frames, lasting as long as all of them. No pause is lost. */
export function halved<Frame extends Timed>(frames: Frame[]): Frame[] {
  return frames.flatMap((frame, at) => {
    if (at % 2) return []
    const next = frames[at + 1]
    if (!next || (frame.pause && next.pause)) return frames.slice(at, at + 2)
    return { ...(next.pause ? next : frame), ms: frame.ms + next.ms }
  })
}
