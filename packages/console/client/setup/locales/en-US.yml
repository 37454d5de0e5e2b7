tab: Setup
title: Get started
next: 'Next: {step}'
kept: Saved. Leave it empty to keep it.
steps:
  model: Set a model
  agent: Create an agent
  platform: Connect a platform
  binding: Bind a group
advice:
  model: Agents think with a model, which a service runs for you. Pick the service, paste your key, and test it.
  agent: An agent is a character with its own skills. Start from an example or a character card. You can change all of it later.
  platform: Connect the account that your bot speaks through.
  binding: Choose which agent answers in which group. The bot is silent everywhere else.
services:
  deepseek: DeepSeek
  qwen: Qwen
  kimi: Kimi
  zhipu: Zhipu
  siliconflow: SiliconFlow
  openai: OpenAI
  anthropic: Anthropic
  gemini: Gemini
  ollama: Ollama
  other: Another
model:
  current: The bot uses {model}.
  failing: The model {model} is failing.
  unusable: The bot cannot use the model "{model}". Set it again.
  no-host: No host is running, so nothing calls a model. Turn on the plugin agentdir-host or YesImBot, and come back.
  yesimbot: This bot runs on YesImBot, which has its own models. Turn on one of its provider plugins with your key, and choose chatModel in YesImBot's settings.
  read-only: Koishi's configuration cannot be written from here. Give the host lines like these in koishi.yml, and restart the bot.
  open-host: Open the host's settings
  service: Service
  address: Address
  key: API key
  key-optional: Leave it empty if the server needs none.
  get-key: Get a key from {service}
  name: Model
  name-hint: Pick from the list, or type its name
  list: List its models
  no-list: No models are listed at this address. Type the model's name as the service's site has it.
  save: Test and save
  cost: The test is one short question. Nothing is saved unless the model answers.
  saved: '{model} answered in {seconds} s. It is saved, and in use from now on.'
  problems:
    key: The service refused the key. Check that it is whole, and that it belongs to this service.
    bad-key: The key has a line break or a character that no key has. Paste it again, with nothing else.
    address: What answers at this address is not a model service. Check the address. Most end in /v1.
    bad-url: That is not an address. Write it like https://api.example.com/v1, without a key or a password.
    model: The service does not have this model, or not for this key. Check its name, or pick from the list.
    balance: The account's balance or quota is used up. Add money, or use another key.
    transient: The service cannot be reached, or is busy. Check the address and the bot's network, and try again.
    timeout: The model did not answer in time. Try again, or pick a faster one.
agent:
  have: You have {name}.
  pending: '{count} to approve'
  open: Open
  have-it: You have it already. For a second one, give it another name.
  needs-plugin: It works only with its plugin, which is off at first.
  use: Use this one
  card: Import a character card
  card-hint: From SillyTavern, ChatLuna or AstrBot. An agent's zip works too.
platforms:
  connect: Save and connect
  disconnect: Switch off
  online: Connected
  connecting: Connecting…
  read-only: Koishi's configuration cannot be written from here. Fill in adapter-{platform} in koishi.yml as docs/qq.md or docs/platforms.md says, and restart the bot.
  onebot:
    name: QQ through NapCat
    about: It uses an ordinary QQ account and sees all of a group's talk. Tencent may restrict the account, so use a spare one. Other OneBot 11 programs work too.
    first: Install NapCat, log the account in, and add the account to your group.
    second: In NapCat's web page, under Network (网络配置), add a WebSocket server (not a client) with the host 127.0.0.1 and the port {port}. If either side runs in Docker, use the host 0.0.0.0, and an address below at which the bot reaches NapCat.
    third: Copy the token below into its Token field, switch it on and save. If it has a token already, paste that one below.
    site: NapCat's manual
    account: The bot's QQ number
    endpoint: NapCat's address
    secret: Token
  qq:
    name: Official QQ bot
    about: It needs no account of its own. It sees only the messages that mention it, and QQ rations its replies.
    first: Create a bot on QQ's open platform, and copy its AppID and AppSecret here.
    second: Add this machine's public address to the bot's IP allow-list.
    third: In its sandbox settings choose a group of yours, and add the bot in that group's settings in QQ.
    site: QQ's open platform
    account: AppID
    secret: AppSecret
    sandbox: Not published yet (QQ's sandbox)
  discord:
    name: Discord
    about: If the bot reaches Discord through a proxy, set that in the plugin proxy-agent.
    first: Create an application. Under Bot, reset the token and paste it here.
    second: On the same page, turn on Message Content Intent.
    third: Under OAuth2, make a link with the scopes bot and applications.commands, and the permissions View Channels, Send Messages, Send Messages in Threads, Attach Files and Read Message History. Open it, and choose your server.
    site: Discord's developer portal
    secret: Bot token
  causes:
    onebot-address: The saved address is not one. Write it like ws://127.0.0.1:3001.
    onebot-unreachable: Nothing answers at this address. Check that NapCat runs, that its WebSocket server is on, and that the ports are the same.
    onebot-token: NapCat refused the token. It must be the same on both sides.
    onebot-signed-out: NapCat answers, but no QQ account is logged in to it.
    onebot-other: What answers at this address is not a OneBot WebSocket server. It may be the port of NapCat's web page.
    onebot-waiting: The adapter is set to wait for NapCat, which has not connected. Save this form to have the bot connect to NapCat.
    qq-secret: QQ refused the AppID or the AppSecret.
    qq-address: This machine's public address is not on the bot's IP allow-list. Add it on QQ's open platform.
    discord-secret: Discord refused the token. Use the one under Bot, not the client secret.
    discord-intent: Message Content Intent is off. Turn it on under Bot in Discord's developer portal.
    refused: The platform refused the connection.
    unreachable: The platform cannot be reached. Check the bot's network and its proxy.
    gave-up: The adapter has stopped trying. Press Save and connect.
    not-loaded: The adapter did not start. The log says why.
binding:
  search: Search groups
  missing: Is your group missing? Connect a platform, add the bot to the group, and mention it there. The group then appears here.
  done: All set. Mention the bot in the group, and it answers.
  ledger: If it does not, the ledger tells why.
