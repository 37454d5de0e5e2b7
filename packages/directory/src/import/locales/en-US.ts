export const enUS = {
  notes: {
    'error.unknown':
      '{file} is not a character card (PNG, CHARX or JSON), a ChatLuna preset (YAML) or an AstrBot persona (JSON). If it is one, save it with the encoding UTF-8.',
    'error.syntax': '{file} is not valid {language}: {reason}',
    'error.no-card':
      '{file} is a picture with no character card in it. Chat apps and image editors remove the card, so get the original file.',
    'error.damaged-card':
      'The character card in {file} is damaged or cut short. Download it again.',
    'error.archive':
      '{file} is an archive without a card.json, so it is no CHARX card. If it holds an agent or a skill, use agentdir install.',
    'error.card-too-large':
      '{file} holds a card of more than {limit}, which is the most that is read.',
    'error.empty': '{file} has no prompt, description or other text to make an agent of.',
    'error.too-much-lore': 'The lorebook has {count} entries. At most {limit} can be imported.',
    picture: 'The picture is left out.',
    assets: 'The other files in the archive are left out, such as pictures and sounds: {count}.',
    'user-prompt':
      'The text of format_user_prompt is in instructions.md, and is not repeated with each message.',
    'damaged-chunk': 'The "{list}" copy of the card is damaged, so the other copy is used.',
    'newer-version': 'The card follows version {version} of its format, and is read as version 3.',
    fields: 'These fields are left out: {list}.',
    'other-personas': 'Only the first persona is imported. Save each of these as a file: {list}.',
    greeting: 'The greeting is an example of style. It is not sent when a chat begins.',
    dialogue: 'The preset dialogue is an example in the instructions, and not chat history.',
    standing:
      "Post-history instructions and author's notes are in instructions.md, so they come before the chat and not within it.",
    user: 'The placeholder for the user became "{user}", which stands for whoever is speaking.',
    name: 'The placeholder for the bot became "{list}". If it has another name, change that in instructions.md and agent.acl.',
    'preset-name':
      'The name of the preset, "{list}", is left out. The agent goes by its nicknames.',
    'reply-format':
      'The prompt asks for tags that only chatluna-character reads: {list}. Delete those passages from instructions.md, or the tags may show in replies.',
    'placeholders-kept': 'Nothing fills in these placeholders, so they stay as written: {list}.',
    'placeholders-described':
      'These placeholders became words that point the model to the present date, time or account: {list}.',
    'placeholders-fixed': 'These random choices are fixed at their first option: {list}.',
    comments: 'Comments and hidden keys in the text are left out.',
    'lore-keyed': 'Lorebook entries in knowledge/lore/ that their keys bring in: {count}.',
    'lore-searched':
      'Lorebook entries without a usable key, which the agent has to search for: {count}.',
    'lore-budget':
      'So that the longest entry fits, lore may take {tokens} tokens of a turn. That is lore_tokens in agent.acl.',
    'lore-rules':
      "The lorebook's other rules are left out, such as position, depth, probability, budget, recursion and decorators.",
    'lore-patterns':
      'These keys are regular expressions, and are left out. Add words in their place: {list}.',
    'lore-disabled':
      'These lorebook entries are switched off, by enabled: false in their files: {list}.',
    moved: '"{title}" does not fit into the {limit} of instructions.md, so it is in {file}.',
    cut: '"{title}" does not fit into the {limit} of instructions.md, so its end is in {file}.',
  },
  wording: {
    user: 'User',
    role: (name: string): string => `You are ${name}. Stay in character.`,
    whoIsUser: '"User" stands for whoever is speaking to you. In a group, that changes.',
    search:
      'More about you and your world is in your knowledge. When a person, place, event or term comes up that is not explained here, call `searchKnowledge` before you answer.',
    changing: {
      date: "(today's date, as the system gives it)",
      weekday: "(today's weekday, as the system gives it)",
      time: '(the time of the latest message)',
      userId: "(the speaker's ID)",
      botId: "(your own account's ID)",
    },
    entry: 'Lore',
    titles: {
      system: 'Instructions',
      description: 'Description',
      personality: 'Personality',
      scenario: 'Scenario',
      standing: 'Keep in mind',
      greeting: 'How you greet (an example of your style)',
      examples: 'Example conversations (they did not take place)',
    },
  },
}
