export interface Pictures {
  /** PNG files, one for each page. */
  pictures: Buffer[]
  /** In the order of the numbers that they have in the pictures. */
  links: string[]
}

/** Its cause is a key under `agentdir.log.long-replies`. */
export interface NotDrawn {
  cause: 'no-font' | 'too-long' | 'too-many-pages' | 'too-slow' | 'not-drawn'
  detail: string
}

export type Drawn = Pictures | NotDrawn
