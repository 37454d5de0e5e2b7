export const enUS = {
  notes: {
    'error.unknown':
      '{file} is not a character card (PNG or JSON), a ChatLuna preset (YAML) or an AstrBot persona (JSON). If it is one, save it with the encoding UTF-8.',
    'error.syntax': '{file} is not valid {language}: {reason}',
    'error.no-card':
      '{file} is a picture with no character card in it. Chat apps and image editors remove the card, so get the original file.',
    'error.damaged-card':
      'The character card in {file} is damaged or cut short. Download it again.',
    'error.archive':
      '{file} is an archive. If it is a CHARX card, unpack it as a zip file and import its card.json.',
    'error.empty': '{file} has no prompt, description or other text to make an agent of.',
    'error.too-much-lore': 'The lorebook has {count} entries. At most {limit} can be imported.',
    picture: 'The picture is left out.',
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
    'placeholders-fixed': 'These random choices are fixed at their first option: {list}.',
    comments: 'Comments and hidden keys in the text are left out.',
    'lore-searched':
      'Lorebook entries in knowledge/: {count}. The agent searches for them; their keys no longer trigger them.',
    'lore-rules':
      "The lorebook's rules are left out, such as position, depth, probability, regular expressions and decorators.",
    'lore-disabled': 'These lorebook entries are switched off, and left out: {list}.',
    moved: '"{title}" does not fit into the {limit} of instructions.md, so it is in {file}.',
    cut: '"{title}" does not fit into the {limit} of instructions.md, so its end is in {file}.',
  },
  wording: {
    user: 'User',
    role: (name: string): string => `You are ${name}. Stay in character.`,
    whoIsUser: '"User" stands for whoever is speaking to you. In a group, that changes.',
    search:
      'More about you and your world is in your knowledge. When a person, place, event or term comes up that is not explained here, call `searchKnowledge` before you answer.',
    keys: 'Keywords: ',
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
