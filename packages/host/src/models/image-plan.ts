import type { Logger } from 'koishi'
import { LRUCache } from 'lru-cache'
import { errorInfo } from '../errors'
import { digestOf, type Image } from '../messages/images'
import { type Form, FORMS, inForm, unusualFormatOf } from '../messages/renditions'

const MAX_REMEMBERED_IMAGES = 500

/** `none` is for an image that the model takes in no form. */
type Choice = Form | 'none'

/** What one model's answers and refusals have shown about images. */
export class ImageRecord {
  /** The form in which each image was last sent with success, by its digest. */
  readonly forms = new LRUCache<string, Choice>({ max: MAX_REMEMBERED_IMAGES })
  readonly refusedFormats = new Set<string>()
  maxImages = Infinity
}

/** Decides in which form the images of one request are sent, and changes that after a refusal. */
export class ImagePlan {
  private readonly forms = new Map<string, Choice>()
  /** Digests of the images that were tried alone. */
  private readonly tried = new Set<string>()
  private readonly refusedFormats = new Set<string>()
  private maxImages: number

  constructor(
    private readonly record: ImageRecord,
    private readonly logger: Logger,
  ) {
    this.maxImages = record.maxImages
  }

  /** Those of `images` that the model gets to see, each once. */
  shown(images: Image[]): Image[] {
    const unique = new Map(images.map((image) => [digestOf(image), image]))
    const taken = [...unique.values()].filter((image) => this.formOf(image) !== 'none')
    return taken.slice(Math.max(0, taken.length - this.maxImages))
  }

  async render(image: Image, form = this.formOf(image)): Promise<Image> {
    if (form === 'none') return image
    return inForm(image, form, (error) =>
      this.logger.warn('an image cannot be converted: %s', errorInfo(error).message),
    )
  }

  /** Changes the plan after a request with the images `shown` was refused. */
  async yieldTo(shown: Image[], takes: (image: Image) => Promise<boolean>): Promise<void> {
    const [first] = shown
    if (first && shown.length === 1) return this.lower(first)

    let hasChanged = false
    for (const image of shown) {
      const digest = digestOf(image)
      if (this.record.forms.has(digest) || this.tried.has(digest)) continue
      this.tried.add(digest)
      while (this.formOf(image) !== 'none' && !(await takes(await this.render(image)))) {
        await this.lower(image)
        hasChanged = true
      }
    }
    if (hasChanged) return

    // Each is taken by itself, so together they are too large or too many.
    for (const image of shown) {
      if (!(await this.differsIn(image, 'small'))) continue
      this.forms.set(digestOf(image), 'small')
      hasChanged = true
    }
    if (!hasChanged) this.maxImages = Math.floor(shown.length / 2)
  }

  /** Only success shows that the changes were what it took. */
  remember(shown: Image[]): void {
    const { record } = this
    for (const image of shown) record.forms.set(digestOf(image), this.formOf(image))
    for (const [digest, form] of this.forms) record.forms.set(digest, form)
    for (const format of this.refusedFormats) record.refusedFormats.add(format)
    if (shown.length > 0) record.maxImages = Math.min(record.maxImages, this.maxImages)
  }

  private formOf(image: Image): Choice {
    const digest = digestOf(image)
    const known = this.forms.get(digest) ?? this.record.forms.get(digest)
    if (known) return known
    const { refusedFormats } = this.record
    const format = refusedFormats.size > 0 && unusualFormatOf(image)
    return format && refusedFormats.has(format) ? 'plain' : 'original'
  }

  private async differsIn(image: Image, form: Form): Promise<boolean> {
    const [now, then] = [await this.render(image), await this.render(image, form)]
    return then !== image && digestOf(now) !== digestOf(then)
  }

  /** Moves on to the next form that makes a difference. */
  async lower(image: Image): Promise<void> {
    const current = this.formOf(image)
    let next: Choice = 'none'
    for (const form of FORMS.slice(FORMS.findIndex((form) => form === current) + 1)) {
      if (next === 'none' && (await this.differsIn(image, form))) next = form
    }
    this.forms.set(digestOf(image), next)

    // The format is to blame only if another format is all that it takes.
    const format = unusualFormatOf(image)
    if (format && next === 'plain') this.refusedFormats.add(format)
    else if (format) this.refusedFormats.delete(format)
  }
}
