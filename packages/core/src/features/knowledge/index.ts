export { Knowledge } from './knowledge'
export { search, searchKnowledge } from './tools'
