_config:
  providers:
    $description: The services that run your models.
    id: A short name of your choice, such as `main`.
    type: The protocol that the service speaks.
    baseURL: The address of its API, such as `http://localhost:11434/v1`. Only `openai-compatible` needs one.
    apiKey: Its API key. A local server may need none.
    vision: Whether its models can see images. If not set, `imageInput` decides, and `deepseek` cannot.
    concurrency: The most calls at a time. Further ones wait their turn.
    proxy: Whether to use Koishi's proxy. `auto` does, except for this machine and its network.
  chatModel: The default model, as `provider id:model name`, such as `main:deepseek-chat`.
  fallbackModel: The model that answers when another has failed.
  visionModel: The model that describes images to models without vision.
  aliases: Short names for models, such as `fast` for `main:deepseek-chat`.
  models:
    $description: Settings for single models.
    model: The model, as `provider id:model name`.
    vision: Whether it can see images.
    tools: Whether it can call tools. Without them it only chats.
    temperature: Its temperature.
    maxOutputTokens: The most tokens in one of its answers.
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
    compact:
      description: Replace this chat's history with a summary
    clear:
      description: Delete this chat's history and files for good

agentdir-host:
  no-model: I have no model yet. In the Koishi console, open the agentdir-host plugin, add a service under providers, and set chatModel.
  failed: Sorry, I could not answer just now. Please try again later.
  history:
    refused: In a group, only operators (authority 4) can do this. You can do it in your direct chat with me.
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
