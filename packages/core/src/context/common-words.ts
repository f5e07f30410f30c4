/** Words of conversation and of grammar. Unlike a search, a prompt is full of them, and none names a subject. */
export const CHATTER: string = `
  above actually after again against ago ahead all almost along already alright also although always another
  anymore anyone anything anyway anyways aren around awesome away back bad before below best better between bit
  both bye cannot cheers continue cool couldn currently didn doesn don done down during each either else enough
  even ever every everything exactly few fine get getting give go goes going gone good got great haven hello help
  here hey hi hmm however idea instead isn just keep kind know later least less let lgtm like little look lot many
  may maybe mean might mind more most much must need never next nice no none nope nor nothing now off often oh ok
  okay once one only onto other otherwise out over own perfect perhaps please pls pretty probably proceed quite
  rather really right said same say see seem shouldn since someone something sometimes soon sorry sound still stuff
  sure take tell thank thanks thing think though through thx today together too try under unless until up upon very
  via want wasn way well whatever while within without won wouldn wrong yeah yep yes yet`

/** Words that most programming tasks and most entries have. They count for little. */
export const EVERYDAY: string = `
  add allow answer app apply ask bug build call case change check clean code come command comment commit create current
  data default delete detail different edit end error example explain fail feature file find finish first fix folder
  follow full function happen handle implement improve include issue item last leave line list long make message
  method minute missing move name new next note number old open option page part pass place plan point possible problem
  project pull push put question read reason remove rename replace repo request result return review run second set short show
  simple small start step stop summarise summarize support system task test text three time two type update use user value version
  wait word work write`

/** Chinese particles, pronouns and courtesies, and Japanese hiragana, which spell grammar. */
export const PARTICLE: RegExp = /[的了吗呢吧啊是请好谢继续什么怎这那我你他们\u3040-\u309f]/
