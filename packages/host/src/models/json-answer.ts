import { APICallError } from '@ai-sdk/provider'

/** The answer to a request that the SDK did not make. A refusal is thrown in the SDK's form. */
export async function jsonIn<Answer>(
  response: Response,
  url: string,
  requestBodyValues: object = {},
): Promise<{ json: Partial<Answer>; text: string }> {
  const text = await response.text()
  if (!response.ok) {
    throw new APICallError({
      url,
      requestBodyValues,
      responseBody: text,
      message: response.statusText,
      statusCode: response.status,
      responseHeaders: Object.fromEntries(response.headers),
    })
  }
  return {
    text,
    json: (text.trimStart().startsWith('{') ? JSON.parse(text) : {}) as Partial<Answer>,
  }
}
