_config:
  providers:
    $description: The services that run your models.
    id: A short name of your choice, such as `main`.
    type: The protocol that the service speaks.
    baseURL: The address of its API, such as `http://localhost:11434/v1`. Only `openai-compatible` needs one.
    apiKey: Its API key. A local server may need none.
    apiKeys: Further keys. Chats get them in turn, and a key that is refused or out of balance rests.
    vision: Whether its models can see images. If not set, `imageInput` decides, but of the type `deepseek` only the Flash models can.
    concurrency: The most calls at a time. Further ones wait their turn.
    proxy: Whether to use Koishi's proxy. `auto` does, except for this machine and its network.
    headers: Extra HTTP headers for every request.
    body: Extra JSON fields for every request. `null` takes a field out.
  chatModel: The default model, as `provider id:model name`, such as `main:deepseek-flash`. With one provider, the model's name is enough.
  fallbackModel: The model that answers when another has failed.
  fallbackModels: Further models to try, in this order.
  visionModel: The model that describes images to models without vision.
  transcriptionModel: The model that turns voice messages into text, such as `main:whisper-1`. Its service must offer OpenAI's `/audio/transcriptions`.
  embeddingModel: The model that lets agents search their documents by meaning, such as `main:text-embedding-3-small`. The documents are sent to its service.
  imageModel: The model that makes pictures for agents with `draw {}`, such as `main:gpt-image-1-mini`. Give it a price under `models`.
  aliases: Short names for models, such as `fast` for `main:deepseek-flash`.
  models:
    $description: Settings for single models.
    model: The model, as `provider id:model name`.
    vision: Whether it can see images.
    tools: Whether it can call tools. Without them it only chats.
    contextSize: How many tokens it holds, its answer included. Ollama is asked for it.
    thinking: Whether it thinks before it answers, or how hard. If not set, the provider decides.
    temperature: Its temperature.
    maxOutputTokens: The most tokens in one of its answers.
    outputLimitField: What an `openai-compatible` service calls that limit. If not set, it is found out.
    headers: Extra HTTP headers, over those of its provider.
    body: Extra JSON fields, over those of its provider.
    price:
      $description: Its price for a million tokens, from the provider's price list.
      currency: Three capital letters, such as `CNY` or `USD`.
      input: For input.
      cached: For input that is read from the cache. If not set, the price of input.
      cacheWrite: For input that is written to the cache. If not set, the price of input.
      output: For output, reasoning included.
      picture: For one picture of an image model. It needs no price for tokens then.
  temperature: How much answers vary. If not set, the provider decides.
  maxOutputTokens: The most tokens in one answer, reasoning included. If not set, the provider decides.
  imageInput: Whether models can see images, unless their own or their provider's settings say.
  maxContextTokens: About how many tokens a request may hold. Old tool output goes first, then older talk becomes a summary.
  maxSteps: The most model calls in one turn.
  modelTimeout: How many seconds one model call may take.
  maxRetries: How often a call is repeated after a rate limit, a server error or a network failure.
  retentionDays: After how many days history and stored files are deleted. 0 keeps them.
  chat:
    $description: Chat platforms
    contextMessages: How many of the messages that got no answer are shown to the model before one that does.
    maxAttachments: The most images and text files from members in one request.
    maxDownloadSize: The largest image or file to download, in MiB.
    downloadTimeout: How many seconds a download may take.
    diskQuota: The disk space for images and files of all channels, in MiB. The oldest are deleted first.
    privateHosts: Hosts on your own network that members' images may be downloaded from, such as `192.168.1.5:3000`.
    mentionEveryone: Let the model mention everyone. Any member can then talk it into doing so.
    imageSources: Sites and folders whose images the model may send, such as `https://example.com/cards/` or `file:///C:/stickers/`.
    typing: Show that the bot is typing, where the platform can.
    pause: Seconds to wait between the messages of one reply.
    maxLength:
      $description: The most characters in one message
      onebot: On QQ through OneBot.
      qq: On official QQ.
      discord: On Discord.
    qq:
      $description: The reply allowance of official QQ
      replies: How many replies one message may get.
      groupMinutes: For how many minutes a group message can be answered.
      directMinutes: For how many minutes a direct message can be answered.

commands:
  chat-history:
    description: Show what the bot remembers of this chat
    show:
      description: Show what the bot remembers of this chat
    compact:
      description: Replace this chat's history with a summary
    clear:
      description: Delete this chat's history and files for good

agentdir-host:
  no-model: I have no model yet. Set one under Setup on the console's Agents page, or with providers and chatModel in the plugin agentdir-host.
  bad-setting: I cannot use my model until the setting {field} of the agentdir-host plugin is corrected. The bot's log says how.
  flagged: My model service's content filter refused that message, so I cannot answer it. Please put it another way.
  failed: Sorry, I could not answer just now. Please try again later.
  history:
    refused: In a group, only operators can do this, and its admins if the bot has the plugin agentdir. You can do it in your direct chat with me.
    failed: That did not work. The cause is in the bot's log.
    empty: I have no history of this chat.
    summary: 'Summary of earlier talk: {summary}'
    latest: 'The latest {shown} of {total} recent messages:'
    member: '{name}: {text}'
    bot: 'Me: {text}'
    compacted: The history of this chat is now a summary.
    unchanged: There is nothing new to summarize.
    busy: I am still answering here. Please try again when I am done.
    cleared: The history and files of this chat are deleted.
  problems:
    no-providers: There is no service to run the model. Add one under providers.
    no-provider: '{field} names the unknown provider "{id}" in "{name}". The providers are: {known}.'
    bad-name: '{field} names the unknown model "{name}". Write it as "provider id:model name", or add it to aliases. The providers are: {known}.'
    bad-url: The baseURL of the provider "{id}" is missing or is not an address. Write it like https://api.example.com/v1, without a key or a password.
    bad-key: '{field} of the provider "{id}" has a line break or a character that no key has. Paste the key again, with nothing else.'
    bad-headers: The headers for the provider "{id}" have a name or a value that HTTP does not allow. Use English letters, digits and signs.
    bad-value: The setting {field} has a value that is not allowed.
    retired: DeepSeek has retired the name {model}. Write deepseek-flash in its place.
    cut: The server read only {read} of about {sent} tokens, and dropped the rest. It is sent less from now on. Give the model a larger context on the server (for Ollama, OLLAMA_CONTEXT_LENGTH), and set its contextSize under models to that size.
    small-context: Ollama gives this model {size} tokens, so it reads less of the chat. For more, start Ollama with a larger OLLAMA_CONTEXT_LENGTH, and reload the host.
    balance: The balance or quota is used up. Add money to the account, or put another key in apiKey.
    key: The service refused the key. Check apiKey, and that the key belongs to this service.
    model: The service does not have this model, or not for this key. Check the model's name.
    address: What answers at baseURL is not a model's API. Check baseURL. Most end in /v1.
    overflow: The request is too long for the model. Check its contextSize, lower maxContextTokens, or shorten the agent's instructions.
    image: The model refused an image. If it cannot see images, switch its vision off.
    no-tools: The model cannot call tools. Switch its tools off under models, or choose another model.
    moderated: The service's moderation refused something in the chat. No setting is wrong.
    censored: The service's moderation stopped the answer. No setting is wrong.
    instructions: The service's moderation refuses an agent's instructions or a tool's description. The log quotes the line to reword.
    markup: The model wrote markup in place of an answer. If this happens often, choose another model.
    transient: The service cannot be reached, is busy, or limits the rate. If this lasts, check baseURL, the network and the proxy.
    timeout: The model did not answer in time. Raise modelTimeout, or let it think less.
    rejected: The service refused the request, or gave no usable answer. If this lasts, check the model's thinking, temperature, maxOutputTokens and body.
    other: The call failed. The log has the service's own words.
