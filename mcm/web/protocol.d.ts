// The shapes that the server sends. Made from the declarations by `make docs`.

export type AcData = {
  ac: number;
  kind: "ac";
  name: string;
};

export type AcReply = {
  ac: number | null;
};

/** For the owner and the leaders. A button sends `line`, then the targets and any extras. */
export type ActionButton = {
  again?: string;
  attacks?: number;
  counter?: CounterRow;
  extra?: string;
  kind: "attack" | "effect" | "heal" | "other" | "save";
  level?: number;
  levels?: Array<number>;
  line: string;
  name: string;
  notation: string;
  ready: boolean;
  steps?: Array<string>;
  summary: string;
  targets: "many" | "none" | "one";
};

/** An action or a spell that has no roll of its own to announce it. */
export type ActionData = {
  action: string;
  kind: "action";
  level?: number;
  targets: Array<string>;
  who: string;
};

export type ActionRow = {
  label: string;
  line: string;
};

export type ActionsPanel = {
  actions: Array<ActionRow>;
};

export type ActionsReply = {
  actions: Array<ActionButton>;
};

/** What a test's outcome cost or gave. */
export type AfterData = {
  changes: Array<ChangeRow>;
  kind: "test-after";
  who: string;
};

/** An open effect's bonus to a roll. The roll's own `bonus` or `modifier` includes it. */
export type AidRow = {
  dice: string;
  name: string;
  total: number;
};

/** The `ok` or `error` that ends a request. */
export type Answer = {
  type: "ok" | "error";
  ref?: string | number | null;
  code?: string | null;
  text?: string | null;
  data?: Record<string, any>;
  leaders?: boolean;
};

/** A leader rolls what was asked of this account. */
export type AnsweredData = {
  kind: "answered";
  name: string;
};

export type ArgumentRow = {
  choices: Array<string>;
  kind: string;
  name: string;
  option: boolean;
  optional: boolean;
};

export type AskedRow = {
  at: string;
  blind: boolean;
  command: string;
  dc: number | null;
  n: number;
  name: string;
  title: string;
  who?: string;
};

export type AsksReply = {
  requests: Array<AskedRow>;
};

export type AwardData = {
  awards: Array<AwardRow>;
  items?: Array<string>;
  kind: "award";
  left_over: Record<string, number>;
};

export type AwardRow = {
  called: string;
  gains: Record<string, number>;
  name: string;
  totals: Record<string, number>;
};

/** The chance of a total from `low` to `high`. */
export type Bar = {
  chance: number;
  high: number;
  low: number;
};

/** The text of a leader's copy of a roll, in its two parts, and a veiled roll's dice. */
export type Behind = {
  players: string;
  leaders: string;
  dice?: string | null;
  sides?: number | null;
  showable?: boolean;
};

/** Dice that were rolled with a veiled roll, and that nothing hidden touched. */
export type Beside = {
  dice: string;
  total: number;
};

/** The room's bestiary has changed. */
export type BestiaryData = {
  kind: "bestiary";
  names: Array<string>;
};

export type BestiaryEntry = {
  about: string;
  ac: number | null;
  actions: Array<ReadAction>;
  counters: Array<CounterRow>;
  game: string;
  hit_dice: string | null;
  hp: number | null;
  immune: Array<string>;
  name: string;
  remarks: Array<string>;
  resist: Array<string>;
  source: "library" | "room" | "starter";
  stats: Record<string, number>;
  traits: Array<ReadAction>;
  vulnerable: Array<string>;
};

/** `total` counts those that did not fit too. */
export type BestiaryList = {
  monsters: Array<BestiaryRow>;
  total: number;
};

/** `replaces` names those that the room's bestiary had already. `remarks` are on the paste as a whole. */
export type BestiaryReading = {
  monsters: Array<BestiaryEntry>;
  remarks: Array<string>;
  replaces: Array<string>;
};

/** `name` is how a command names it. With no `hp`, each monster rolls `hit_dice`. */
export type BestiaryRow = {
  about: string;
  ac: number | null;
  game: string;
  hit_dice: string | null;
  hp: number | null;
  name: string;
  source: "library" | "room" | "starter";
};

/** They flee or surrender. */
export type BrokenData = {
  fighters: Array<string>;
  kind: "broken";
};

/** A card for the order of turns. `result` is its place, from 1 for the two of clubs. */
export type CardData = {
  card: string;
  kind: "turn-card";
  result: number;
  roller?: string | null;
  target?: number;
  unsealed?: boolean;
  who: string;
};

/** What is on a card besides its name. `rank` is as a corner shows it, such as `Q` or `XII`. */
export type CardLook = {
  rank?: string;
  suit?: string;
  text?: string;
};

/** Move `n` of a `run`, which lasts from a new deck to its unsealing. `left` is the stock. Only those who see the cards get `cards` and `looks`, and if the room does not, `for_others`: the words that it got. */
export type CardMoveData = {
  cards?: Array<string>;
  count?: number;
  deck: string;
  for_others?: string;
  gathers?: Array<"discards" | "hands" | "stock" | "table">;
  hash?: string;
  kind: "cards";
  left: number;
  listed?: string;
  looks?: Record<string, CardLook>;
  move: "deal" | "discard" | "draw" | "pass" | "peek" | "play" | "recall" | "remove" | "shuffle" | "sweep" | "turn" | "undo";
  n: number;
  run: string;
  step?: number;
  to?: string;
  who?: string;
};

export type CardsPanel = {
  decks: Array<DeckRow>;
  hand: Array<HeldCard>;
  removed: Array<string>;
};

/** An edit or a deletion of the event whose id is `target`. */
export type ChangeData = {
  body?: string;
  superseded?: boolean;
  target: number;
};

/** `now` is there if a sheet was changed, and the room may know the number. A number that was set, and not moved, has `by` 0. */
export type ChangeRow = {
  by: number;
  name: string;
  now?: number;
};

export type CharacterData = {
  free?: boolean;
  game: string;
  henchman?: boolean;
  hidden?: boolean;
  kind: "character" | "retired";
  name: string;
  owner: string | null;
  stats: Array<StatRow>;
};

export type CharacterFileReply = {
  content: string;
  format: string;
  more: boolean;
  page: number;
  pages: number;
};

/** Only its owner and the leaders get `hp`, `max_hp`, `temp_hp` and `ac` among the stats. */
export type CharacterRow = {
  free?: boolean;
  game: string;
  henchman?: boolean;
  hidden?: boolean;
  name: string;
  owner: string | null;
  stats: Array<StatRow>;
};

export type CharactersReply = {
  characters: Array<CharacterRow>;
  page: number;
  pages: number;
};

/** A stat check. An open one has its dice too. */
export type CheckData = {
  comment?: string;
  dc: number;
  dice?: Array<Die>;
  expression?: string;
  kind: "check";
  more_values?: Array<number>;
  readings?: Array<string>;
  roller?: string | null;
  stat: string;
  success: boolean;
  target?: number;
  total: number;
  totals?: Array<number>;
  unsealed?: boolean;
};

export type CheckRow = {
  die: number;
  distance?: number;
  elapsed: number;
  encounter: boolean;
  result?: string;
  steps?: Array<TableStep>;
  unit?: string;
  when?: string;
};

export type ChoiceData = {
  kind: "choice";
  options: Array<OptionRow>;
  player?: string;
  scenario?: string;
};

export type ChosenData = {
  kind: "chosen";
  n: number;
  player?: string;
  scenario?: string;
};

/** While the clock is not running it has no other fields, but for the leaders' `wandering`. */
export type ClockPanel = {
  at: string;
  day?: number;
  lights?: Array<LightRow>;
  minutes?: number;
  rest?: "due" | "overdue";
  running: boolean;
  time?: string;
  turns?: number;
  wandering?: WanderingRow;
};

export type ClocksPanel = {
  clocks: Array<ProgressRow>;
};

export type CommandRow = {
  aliases: Array<string>;
  arguments: Array<ArgumentRow>;
  example: string;
  games: Array<string>;
  group: string;
  help: string;
  leader: boolean;
  name: string;
  room_wide: boolean;
  secret: boolean;
  usage: string;
};

/** `on` is null when it ends. */
export type ConcentrationData = {
  kind: "concentration";
  name: string;
  on: string | null;
};

export type ConditionRow = {
  about: string;
  levels: number;
  name: string;
};

/** What a form for an effect can offer in this game. */
export type ConditionsPanel = {
  advantage: boolean;
  conditions: Array<ConditionRow>;
  damage_types: Array<string>;
  rolls: Array<string>;
  saves: Array<SaveRow>;
};

/** What has become of this connection, or that it is to send a body. */
export type ConnectionData = {
  kind: "no_sign_in" | "paste" | "removed" | "restart" | "signed_out";
};

export type CounterRow = {
  left: number;
  most: number | null;
  name: string;
  recharge: number | null;
  rest: "" | "long" | "short" | "turn";
};

/** All counters of each of these creatures, for their owner and the leaders. */
export type CountersData = {
  fighters: Array<CountersOf>;
  kind: "counters";
};

export type CountersOf = {
  counters: Array<CounterRow>;
  name: string;
};

export type CursableAction = {
  name: string;
  tags: Array<string>;
};

export type D20s = {
  count: number;
  ones: number;
  twenties: number;
};

/** Damage. `target` is as in an attack, and a monster's has no `expression`. */
export type DamageData = {
  action?: string;
  critical?: boolean;
  expression?: string;
  extras?: Array<string>;
  kind: "damage";
  parts?: Array<DamagePart>;
  roller?: string | null;
  target: string | number;
  targets?: Array<string>;
  total: number;
  unsealed?: boolean;
  who?: string;
};

export type DamagePart = {
  total: number;
  type: string;
};

/** What an event or a reply holds for programs, told apart by `kind`. */
export type Data = Kinds[keyof Kinds] | Types[keyof Types];

/** `usable` is false in a private thread, for a deck of the main room. */
export type DeckRow = {
  at: string;
  discards: number;
  hands: Array<HandRow>;
  hash: string;
  left: number;
  name: string;
  size: number;
  table: Array<ShownCard>;
  usable: boolean;
};

/** `hidden` has the cards of each pass and discard by its `n`, as places in `names`. */
export type DeckUnsealData = {
  count: number;
  deck: string;
  hidden: Record<string, Array<number>>;
  keys: Array<string>;
  kind: "deck-unseal";
  names: Array<string>;
  run: string;
};

/** `removed` names the decks that are gone, and whose keys are not yet published. */
export type DecksReply = {
  decks: Array<DeckRow>;
  removed: Array<string>;
};

/** A save, a skill or the like. `own` if the sheet states it, and else the game works it out. */
export type DerivedRow = {
  group: string;
  id: string;
  label: string;
  own: boolean;
  value: number;
};

/** `here` marks a browser's that rests on this sign-in. `trouble` is empty if all is well. */
export type DestinationRow = {
  ended: boolean;
  here: boolean;
  label: string;
  number: number;
  quote: boolean;
  service: "discord" | "ntfy" | "push";
  trouble: string;
};

export type DestinationsReply = {
  added?: number;
  destinations: Array<DestinationRow>;
};

/** An open roll. Text that ends with the dice comes in two parts: `headline` and `working`. */
export type DiceData = {
  comment?: string;
  dice: Array<Die>;
  expression: string;
  headline?: string;
  kind: "dice";
  more_values?: Array<number>;
  readings?: Array<string>;
  roller?: string | null;
  target?: number;
  total: number;
  totals?: Array<number>;
  unsealed?: boolean;
  working?: string;
};

/** One die of an open roll. docs/building/data-rolls.md explains its marks. */
export type Die = {
  critical?: boolean;
  double?: boolean;
  dropped?: boolean;
  exploded?: boolean;
  failure?: boolean;
  label?: string;
  natural?: number;
  repeat?: number;
  rerolled?: boolean;
  rolls?: Array<number>;
  sides: number | "F";
  success?: boolean;
  value: number;
};

export type DifficultyData = {
  dc: number;
  kind: "difficulty";
};

/** These have ended their part of a turn in which others still act. */
export type DoneData = {
  fighters: Array<string>;
  kind: "done";
};

/** A notice of how many bytes of a download have come. */
export type DownloadData = {
  done: number;
  kind: "download";
  total: number;
};

/** In a game from a file, a worksheet has `amiss`, which is empty once it may be kept. */
export type DraftSheet = {
  amiss?: string;
  at: string;
  budget: number | null;
  game: string;
  kind: "buy" | "roll";
  spent: number;
  stats: Array<StatRow>;
  tries: number;
};

/** `rounds` is 0 when the effect ends, and null if it does not count them. */
export type EffectData = {
  effect: string;
  fighters: Array<string>;
  kind: "effect";
  rounds: number | null;
};

/** `condition` is the game's name for it. `dc` is the leaders'. `does` and `lasts` say in words what it does, and what ends it besides its rounds. */
export type EffectRow = {
  bonus?: string;
  concentration?: boolean;
  condition?: string;
  dc?: number;
  does?: string;
  lasts?: string;
  level?: number;
  name: string;
  on?: Array<string>;
  rounds: number | null;
};

/** `chance` is from 0 to 1. `roll` is its range, and `note` is for leaders only. */
export type EntryRow = {
  chance: number;
  note?: string;
  roll?: string;
  text: string;
};

/** Why a line was refused. docs/building/protocol.md explains each field. */
export type ErrorData = {
  after_answers?: string;
  argument?: string;
  by?: string;
  cause?: string;
  change?: "banned" | "kicked" | "left";
  disk_full?: boolean;
  faults?: Array<FileFault>;
  paste?: boolean;
  questions?: Array<Question>;
  reason?: string;
  taken?: boolean;
};

export type EventsReply = {
  after?: number | null;
  before: number | null;
  events: Array<Seen>;
  handouts?: Array<FoundDocument>;
  more: boolean;
  read?: number;
  unread?: number | null;
};

export type ExportReply = {
  after: number | null;
  content: string;
  format: string;
  more: boolean;
};

export type FightData = {
  active: boolean;
  kind: "fight";
};

/** A field that may be absent is so when it is false or empty. `hp`, `max_hp`, `temp_hp` and `ac` are in a player's own rows and all of the leaders'. */
export type FighterRow = {
  ac?: number | null;
  away?: boolean;
  card?: string;
  character: string | null;
  concentration?: string;
  current: boolean;
  dead?: boolean;
  done?: boolean;
  effects: Array<string>;
  failures?: number;
  health: string | null;
  hidden?: boolean;
  hidden_turn?: boolean;
  hp?: number | null;
  initiative: number | null;
  kind: "monster" | "player";
  life?: "dead" | "dying" | "stable";
  max_hp?: number | null;
  name: string;
  owed?: Array<OwedRow>;
  owner?: string;
  placed: boolean;
  side?: "monsters" | "party";
  successes?: number;
  temp_hp?: number;
  under?: Array<EffectRow>;
  yours?: boolean;
};

/** Monsters come into sight, or their turn falls while they are hidden. */
export type FightersData = {
  fighters: Array<string>;
  kind: "hidden_turn" | "reveal";
};

export type FileFault = {
  line: number | null;
  text: string;
};

export type FinishedRow = {
  action?: string;
  amount: number;
  belongs?: "account" | "character" | "everyone" | "henchman" | "item" | "kind" | "monster";
  direction: "better" | "worse" | null;
  ended: "gone" | "ran out" | "removed" | "replaced";
  id: number;
  item?: string;
  on: boolean;
  reason: string;
  resting?: boolean;
  rounds: number | null;
  tag: string;
  target: string;
  thread?: string;
  touched: number;
  turned: number;
  unveiled: boolean;
};

/** `at` is that of the fog as it is now. */
export type FogReply = {
  at: string;
  id: string;
};

/** An event as one audience gets it. */
export type Form = {
  type: string;
  text: string;
  data?: Record<string, any>;
  secret?: Record<string, any> | null;
  secret_at?: number;
};

export type FoundDocument = {
  excerpt: string;
  id: string;
  title: string;
};

/** A reply, a stored event or a notice. */
export type FromServer = Answer | Seen | Notice;

export type GameButton = {
  label: string;
  line: string;
};

export type GameFileReply = {
  content: string;
  name: string;
};

export type GameListReply = {
  games: Array<ListedGame>;
};

/** `roll` says that /char roll works, and `lines` are those of the worksheet of /char buy. */
export type GameMaking = {
  array: Array<number>;
  help: string;
  least: number;
  lines: Array<string>;
  most: number;
  points: number | null;
  roll: boolean;
  step: number;
};

/** `game` is null unless the room's game is from a file. `files` are all the games that have one, and `own` those of them that the room was given. */
export type GamePanel = {
  files: Array<string>;
  game: PlayedGame | null;
  own: Array<string>;
};

export type GameRow = {
  characteristics: Array<string>;
  id: string;
  title: string;
};

export type GameShelfData = {
  game: string;
  kind: "game-added" | "game-removed";
};

/** `kind` is `stat` for one that a sheet is given, `kept` for one that starts by itself, and `worked` for a skill or a derived number, whose value is in the sheet's `derived`. `test` is the test that `/test ID` rolls, and `start` a value that rests on no other. */
export type GameStat = {
  group: string;
  id: string;
  kind: "kept" | "stat" | "worked";
  label: string;
  least: number | null;
  most: number | null;
  roll: string | null;
  start: number | null;
  test: string | null;
};

/** Its line is `/test ID [STAT] [SCORE] [±BONUS] [OPTION=N…] [STAKES=A/B]`. `score` is null if it takes none. One that `follows` others takes the score of the last test. With `second_stat`, another may follow STAT, in place of the one that it rests on. One that is `aimed` may name a target, and `against` is the target's number that it must beat. The values in `mentioned` are worth showing only when they are not 0. */
export type GameTest = {
  against: string | null;
  aimed: boolean;
  better: string;
  choices: Array<number>;
  example: string;
  follows: Array<string>;
  help: string;
  id: string;
  label: string;
  mentioned: Array<string>;
  options: Array<TestOption>;
  outcomes: Array<TestOutcome>;
  score: TestOption | null;
  second_stat: boolean;
  stake_count: number;
  stakes: string | null;
  stat: string | null;
};

export type GamesReply = {
  games: Array<string>;
};

/** An `item` or an amount of a `stat`. `giver` is null if it comes from a leader's own hand. */
export type GiftData = {
  actions?: Array<string>;
  count: number;
  giver: string | null;
  item?: string;
  kind: "gift";
  stat?: string;
  taker: string;
};

export type GroupRow = {
  name: string;
  title: string;
};

export type HandReply = {
  cards: Array<string>;
  hand: Array<HeldCard>;
};

export type HandRow = {
  count: number;
  gone: boolean;
  name: string;
};

export type HandoutData = {
  change: "edited" | "fog" | "picture" | "pinned" | "removed" | "renamed" | "shared" | "unshared";
  id: string;
  kind: "handout";
  picture: boolean;
  title: string;
};

/** An element of a handout's text. Each tag but `secret` is the HTML element of that name. */
export type HandoutNode = {
  align?: string;
  children: Array<HandoutNode | string>;
  href?: string;
  start?: number;
  tag: "a" | "blockquote" | "br" | "code" | "em" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "hr" | "li" | "ol" | "p" | "pre" | "s" | "secret" | "strong" | "table" | "tbody" | "td" | "th" | "thead" | "tr" | "ul";
};

export type HandoutPicture = {
  height: number;
  id: string;
  width: number;
};

export type HandoutReply = {
  handout: HandoutRow;
};

/** A handout as one reader has it. `by` is null for the leaders'. `at` changes with the text that this reader gets. `shared` and `secret` are for its keepers. Leaders get `shared` of any that is shared with all. */
export type HandoutRow = {
  at: string;
  by: string | null;
  fog?: boolean;
  id: string;
  mine: boolean;
  picture: HandoutPicture | null;
  pinned: boolean;
  secret?: boolean;
  shared?: "all" | Array<string>;
  title: string;
};

export type HandoutsPanel = {
  handouts: Array<HandoutRow>;
};

/** What damage did, in a game whose file says so. A monster's changes are left out. */
export type HarmData = {
  changes: Array<ChangeRow>;
  kind: "harm";
  outcome: string | null;
  who: string;
};

/** Hit points, or `temporary` ones. A monster's has no `expression`. */
export type HealingData = {
  action?: string;
  expression?: string;
  kind: "healing";
  roller?: string | null;
  target: string | number;
  targets?: Array<string>;
  temporary?: boolean;
  total: number;
  unsealed?: boolean;
  who?: string;
};

/** For several, `fighters` has them all, and the other fields are the first one's. */
export type HealthData = {
  failures?: number;
  fighters?: Array<HealthRow>;
  health: string | null;
  kind: "health";
  life?: "dead" | "dying" | "stable";
  name: string;
  successes?: number;
};

export type HealthRow = {
  failures?: number;
  health: string | null;
  life?: "dead" | "dying" | "stable";
  name: string;
  successes?: number;
};

/** `typed` is what `/play` takes for it. */
export type HeldCard = {
  deck: string;
  name: string;
  rank?: string;
  suit?: string;
  text?: string;
  typed: string;
};

export type HelloData = {
  protocol: number;
  registration: string;
};

/** `games` are those that a new room can play. */
export type HelpReply = {
  commands: Array<CommandRow>;
  game?: string | null;
  games?: Array<OfferedGame>;
  groups?: Array<GroupRow>;
};

/** An attack. Its numbers depend on the game, and are null where they would tell a secret. `target` is a fighter's name, or, once a roll for the GM is shown, the id of its notice. */
export type HitData = {
  ac?: number | null;
  action?: string;
  advantage?: string | null;
  aids?: Array<AidRow>;
  bonus?: number | null;
  critical?: boolean;
  hit?: boolean | null;
  kind: "hit";
  natural?: 1 | 20 | null;
  outcome?: string | null;
  rank?: string;
  roller?: string | null;
  rule?: RuleData;
  shown?: Record<string, number>;
  skill?: number;
  target?: string | number;
  thac0?: number | null;
  total?: number | null;
  unsealed?: boolean;
  who?: string;
};

/** For several, `fighters` has them all, and the other fields are the first one's. */
export type HpData = {
  fighters?: Array<HpRow>;
  hp: number | null;
  kind: "hp";
  max_hp: number | null;
  name: string;
  taken?: number;
  temp_hp?: number;
  why?: Array<string>;
};

/** `taken` is the damage after defences, and `why` says what changed it. */
export type HpRow = {
  hp: number | null;
  max_hp: number | null;
  name: string;
  taken?: number;
  temp_hp?: number;
  why?: Array<string>;
};

/** `was` is null for what is added, and `now` for what is taken off. */
export type ImportChange = {
  now: string | null;
  was: string | null;
  what: string;
};

/** The lines that answer it. */
export type ImportQuestion = {
  no: string;
  yes: string;
};

/** With a `question`, nothing has changed yet. `characters` has the first 20 that change. */
export type ImportReply = {
  added: number;
  characters: Array<ImportedRow>;
  question?: ImportQuestion;
  remarks: Array<string>;
  updated: number;
};

export type ImportedData = {
  added: number;
  kind: "characters";
  updated: number;
};

export type ImportedRow = {
  changes: Array<ImportChange>;
  name: string;
  new: boolean;
};

/** Initiative. `modifier` is what the player knows of. */
export type InitData = {
  aids?: Array<AidRow>;
  kind: "init";
  modifier: number;
  result: number;
  roller?: string | null;
  side?: "monsters" | "party";
  target?: number;
  unsealed?: boolean;
  who?: string;
};

/** `count` is below 0 for what is taken out. */
export type InventoryData = {
  count?: number;
  item?: string;
  kind: "inventory";
  name: string;
};

export type InventoryReply = {
  inventory: Array<string>;
  items: Array<ItemRow>;
  name: string;
};

/** `reach` is from where the link works. `qr` is its QR code: rows in which 1 is dark. Those and `link` are left out only where a plug-in or the test kit runs the command. */
export type InviteReply = {
  code: string;
  link?: string;
  qr?: Array<string>;
  reach?: "anywhere" | "machine" | "network";
  room: string;
};

export type ItemData = {
  gained?: string;
  kind: "item";
  lost?: string;
  player?: string;
  scenario?: string;
};

export type ItemRow = {
  actions: Array<string>;
  count: number;
  name: string;
};

export type JoinReply = {
  code?: string;
  leader: boolean;
  room: string;
  thread?: string;
  topic?: string;
};

/** Who sees a roll that was kept from the room. */
export type KeptSecret = {
  sight?: string;
};

/** The `data` for each `kind`. */
export type Kinds = {
  ability: TrialData;
  ac: AcData;
  action: ActionData;
  answered: AnsweredData;
  award: AwardData;
  bestiary: BestiaryData;
  broken: BrokenData;
  cards: CardMoveData;
  character: CharacterData;
  characters: ImportedData;
  check: CheckData;
  choice: ChoiceData;
  chosen: ChosenData;
  concentration: ConcentrationData;
  counters: CountersData;
  damage: DamageData;
  "deck-unseal": DeckUnsealData;
  dice: DiceData;
  difficulty: DifficultyData;
  done: DoneData;
  download: DownloadData;
  effect: EffectData;
  fight: FightData;
  "game-added": GameShelfData;
  "game-removed": GameShelfData;
  gift: GiftData;
  handout: HandoutData;
  harm: HarmData;
  healing: HealingData;
  health: HealthData;
  hidden_turn: FightersData;
  hit: HitData;
  hp: HpData;
  init: InitData;
  inventory: InventoryData;
  item: ItemData;
  lifted: LiftedData;
  light: LightData;
  lock: LockData;
  macro: MacroData;
  "macro-removed": MacroRemovedData;
  member: MemberData;
  modifier: ModifierData;
  morale: MoraleData;
  narration: PostData;
  no_sign_in: ConnectionData;
  npc: NpcData;
  odds: OddsData;
  "open-checks": OpenChecksData;
  order: OrderData;
  paste: ConnectionData;
  points: PointsData;
  progress: ProgressData;
  recap: RecapData;
  recharge: RechargeData;
  record: RecordData;
  recovery: RecoveryData;
  reminder: ReminderData;
  removed: ConnectionData;
  renamed: RenamedData;
  request: RequestData;
  rest: RestData;
  restart: ConnectionData;
  retired: CharacterData;
  reveal: FightersData;
  round: RoundData;
  save: TrialData;
  saves: SavesData;
  scenario: RunData;
  "scenario-end": RunData;
  "scenario-no-character": RunData;
  "scenario-note": ScenarioNoteData;
  "scenario-removed": ShelfData;
  "scenario-start": RunData;
  "scenario-stored": ShelfData;
  seal: SealData;
  setting: SettingData;
  "sheet-note": SheetNoteData;
  signed_out: ConnectionData;
  skill: TrialData;
  stat: StatData;
  table: TableData;
  tables: TablesData;
  tag: TagData;
  test: TestData;
  "test-after": AfterData;
  thread: ThreadData;
  time: TimeData;
  topic: TopicData;
  turn: TurnData;
  "turn-card": CardData;
  "turn-shuffle": ShuffleData;
  unaffected: UnaffectedData;
  unapplied: UnappliedData;
  undo: UndoData;
  unlock: LockData;
  unseal: UnsealData;
  unseen: UnseenData;
  unveiled: UnveiledData;
  vanished: VanishedData;
  veiled: VeiledData;
  verdict: VerdictData;
  wandering: WanderingData;
  withdrawn: WithdrawnData;
};

export type LibraryReply = {
  sources: Array<SourceRow>;
};

export type LiftedData = {
  kind: "lifted";
  rolls: Array<LiftedRoll>;
};

/** A veiled roll as it was announced, and what lay behind it. */
export type LiftedRoll = {
  beside?: Array<Beside>;
  clamped: boolean;
  data: Record<string, any> | null;
  dice: string;
  die: number;
  hidden: number;
  id: number;
  key: string;
  n: number;
  parts: Array<Part>;
  text: string;
  thrown?: Array<ThrownPool>;
  unaided: string | null;
};

export type LightChange = {
  bearer: string;
  change: "burnt_out" | "lit" | "low" | "put_out";
  elapsed: number;
  name: string;
};

export type LightData = {
  dark: boolean;
  kind: "light";
  lights: Array<LightChange>;
};

export type LightRow = {
  bearer: string;
  lit: boolean;
  low: boolean;
  minutes: number;
  name: string;
  owner: string | null;
};

export type ListedGame = {
  file: boolean;
  id: string;
  own: boolean;
  title: string;
};

export type ListedThread = {
  closed: boolean;
  member: boolean;
  members: Array<string>;
  name: string;
  private: boolean;
  read: number;
  revealed: boolean;
  unread: number;
};

export type LockData = {
  kind: "lock" | "unlock";
};

export type LuckReply = {
  players: Array<LuckRow>;
};

export type LuckRow = {
  d20: D20s;
  dice: number;
  expected: number;
  mean: number;
  name: string;
  percentile: number | null;
  rolls: number;
};

export type MacroData = {
  dice: string;
  kind: "macro";
  name: string;
  shared: boolean;
};

export type MacroRemovedData = {
  kind: "macro-removed";
  name: string;
};

export type MacroRow = {
  dice: string;
  name: string;
  shared: boolean;
};

export type MacrosPanel = {
  macros: Array<MacroRow>;
};

/** `tiles` has `open` or a digest for each tile that is not all covered, by `column,row`. */
export type MapFog = {
  at: string;
  steps?: number;
  tiles: Record<string, string>;
};

export type MapRow = {
  fog: MapFog | null;
  id: string;
  markers: Array<MarkerRow>;
  title: string;
};

export type MapsPanel = {
  maps: Array<MapRow>;
};

/** `ref` names it in a command, which must be sent to its `thread` if it has one. Only leaders get markers that are `unseen` by the players. */
export type MarkerRow = {
  down: boolean;
  kind: "monster" | "npc" | "party";
  mine: boolean;
  name: string;
  private?: boolean;
  ref: string;
  thread?: string;
  unseen?: "fog" | "hidden";
  x: number;
  y: number;
};

export type MemberData = {
  change: "banned" | "demoted" | "joined" | "kicked" | "left" | "muted" | "promoted" | "unbanned" | "unmuted";
  kind: "member";
  name: string;
  reason?: string;
};

export type MemberRow = {
  leader: boolean;
  muted: boolean;
  name: string;
  online: boolean;
};

export type MembersPanel = {
  count: number;
  members: Array<MemberRow>;
};

export type Mention = {
  from: string | null;
  id: number;
  text: string;
  type: string;
};

/** One is added (`id`, `helps`) or runs out (`id`), or some are switched, moved or removed. */
export type ModifierData = {
  helps?: boolean;
  id?: number;
  ids?: Array<number>;
  kind: "modifier";
};

/** Without `belongs`, it is an account's. An item's `target` is its holder, or `nobody`. */
export type ModifierRow = {
  action?: string;
  amount: number;
  belongs?: "account" | "character" | "everyone" | "henchman" | "item" | "kind" | "monster";
  direction: "better" | "worse" | null;
  id: number;
  item?: string;
  on: boolean;
  reason: string;
  resting?: boolean;
  rounds: number | null;
  tag: string;
  target: string;
  thread?: string;
};

export type ModifiersPanel = {
  finished: Array<FinishedRow>;
  modifiers: Array<ModifierRow>;
  monster_tags: Array<string>;
  party: Array<PartyRow>;
  tags: Array<string>;
};

export type ModifiersReply = {
  finished?: Array<FinishedRow>;
  modifiers: Array<ModifierRow>;
};

/** `kind` is the true one. `ref` names it in any command, and is refused once it is stale. Monsters with the same `like` differ only in hit points, effects and what they have spent. */
export type MonsterRow = {
  ac: number | null;
  actions: Array<ActionButton>;
  at: string;
  attack: number | null;
  concentration?: string;
  count: number;
  counters: Array<CounterRow>;
  effects: Array<string>;
  failures?: number;
  health: string | null;
  hidden: boolean;
  hp: number | null;
  immune: Array<string>;
  init: number;
  kind: string;
  life?: "dead" | "dying" | "stable";
  like: string;
  max_hp: number | null;
  name: string;
  notes?: string;
  ref: string;
  resist: Array<string>;
  seen_as: string | null;
  stats: Record<string, number>;
  successes?: number;
  temp_hp: number;
  thac0: number;
  under?: Array<EffectRow>;
  vulnerable: Array<string>;
};

export type MonstersPanel = {
  monsters: Array<MonsterRow>;
};

/** A check, which only leaders see. */
export type MoraleData = {
  bonus: number;
  fighters: Array<string>;
  holds: boolean;
  kind: "morale";
  roller?: string | null;
  score: number;
  target?: number;
  unsealed?: boolean;
};

/** What to give as `?room=`, on a new connection that is to replace this one. */
export type MoveData = {
  hint: string;
};

export type NextUndo = {
  at: string;
  secret: boolean;
  what: string;
};

/** An event that is not stored, and so has no id. */
export type Notice = {
  type: string;
  text: string;
  room?: string | null;
  from?: string | null;
  data?: Record<string, any>;
  thread?: string | null;
};

/** Hidden monsters are prepared or, with no `name`, monsters are changed or taken away. */
export type NpcData = {
  count?: number;
  kind: "npc";
  name?: string;
};

/** The odds of a roll. A bound is null where there is none. */
export type OddsData = {
  chance?: number;
  estimate: boolean;
  expression: string;
  headline?: string;
  histogram: Array<Bar>;
  kind: "odds";
  max: number | null;
  mean: number;
  min: number | null;
};

export type OfferedGame = {
  about: string;
  id: string;
  title: string;
};

/** The room's line for checks has made them open rolls. */
export type OpenChecksData = {
  kind: "open-checks";
};

export type OptionRow = {
  n: number;
  text: string;
};

export type OrderData = {
  kind: "order";
};

/** `phase` is `turn` from a round's first turn to its end, even when nobody is `current`. Between fights, `party` has the players who have a character or hit points, if there are any. */
export type OrderPanel = {
  active: boolean;
  at: string;
  current: string | null;
  entries: Array<FighterRow>;
  low_first: boolean;
  missing: Array<string>;
  next: string | null;
  out: Array<string>;
  party?: Array<FighterRow>;
  phase: "initiative" | "none" | "ready" | "turn";
  round: number;
  sides: SideRolls | null;
  your_turn: boolean;
};

/** A roll that is waited for. Its owner settles it by sending `line`. */
export type OwedRow = {
  kind: string;
  label: string;
  line: string;
};

export type OwnRun = {
  at: string;
  name: string;
  options: Array<OptionRow>;
};

/** The answer to /state. A view may lack any of the panels. */
export type Panels = {
  actions?: ActionsPanel;
  asked?: AsksReply;
  cards?: CardsPanel;
  clock?: ClockPanel;
  clocks?: ClocksPanel;
  conditions?: ConditionsPanel;
  game?: GamePanel;
  handouts?: HandoutsPanel;
  macros?: MacrosPanel;
  maps?: MapsPanel;
  members?: MembersPanel;
  modifiers?: ModifiersPanel;
  monsters?: MonstersPanel;
  order?: OrderPanel;
  record?: RecordPanel;
  records?: RecordsPanel;
  referee?: RefereePanel;
  requests?: RequestsPanel;
  room?: RoomPanel;
  scenario?: ScenarioPanel;
  settings?: SettingsPanel;
  sheet?: SheetPanel;
  tables?: TablesPanel;
  threads?: ThreadsPanel;
  undo?: UndoPanel;
  voice?: VoicePanel;
  you?: YouPanel;
};

/** One hidden modifier's share in a roll. */
export type Part = {
  amount: number;
  reason: string;
};

/** A member's character, or the member if they play none. */
export type PartyRow = {
  actions: Array<CursableAction>;
  items: Array<string>;
  member: string;
  name: string;
  played: boolean;
};

/** A change to the view that the connection follows. */
export type PatchData = {
  patch: any;
};

export type PeekReply = {
  cards: Array<string>;
  kind: "peek";
  looks: Record<string, CardLook>;
};

/** `scores` says how they are written: `60`, `+2` or `d8`. The first test is the usual one. `turn_dice` is null if the order needs no dice. `rests` says that a rest fills a counter. */
export type PlayedGame = {
  about: string;
  buttons: Array<GameButton>;
  counters: Array<string>;
  id: string;
  make: GameMaking;
  rests: boolean;
  scores: "die" | "plain" | "signed";
  stats: Array<GameStat>;
  tests: Array<GameTest>;
  title: string;
  turn_dice: string | null;
  turns: "cards" | "roll" | "together";
};

export type PointsData = {
  budget: number | null;
  kind: "points";
};

export type PoolData = {
  count: any;
  explodes: boolean;
  shift: number;
  sides: any;
};

/** Chat, an emote, a whisper or narration. A deleted one has `by` and no `body`. */
export type PostData = {
  body?: string;
  by?: string;
  deleted?: boolean;
  edited?: boolean;
  kind?: "narration";
  ooc?: boolean;
  recipients?: Array<string>;
  reply?: Quote;
  to?: string;
  voice?: string;
};

export type PresenceData = {
  online: boolean;
};

export type PreviewReply = {
  body: string;
  tree: Array<HandoutNode | string>;
};

export type ProgressData = {
  change: "added" | "moved" | "removed" | "revealed";
  filled: number;
  hidden: boolean;
  kind: "progress";
  name: string;
  segments: number;
};

export type ProgressRow = {
  filled: number;
  hidden: boolean;
  name: string;
  segments: number;
};

export type PushKeyReply = {
  key: string;
};

/** What `?{Bonus|0}` asks. It is answered after the roll, as `key=value`. */
export type Question = {
  choices: Array<string>;
  default: string;
  key: string;
  prompt: string;
};

export type Quote = {
  from: string | null;
  id: number;
  text?: string;
};

export type ReadAction = {
  name: string;
  notation: string;
  summary: string;
  text: string;
  text_only: boolean;
};

/** What waits for a player. */
export type RecapData = {
  kind: "recap";
  rooms: Array<RecapRoom>;
};

export type RecapRoom = {
  earlier: number;
  mentions: Array<Mention>;
  notes: Array<string>;
  reminders: Array<string>;
  room: string;
  waiting: Array<Waiting>;
};

export type RechargeData = {
  counter: string;
  kind: "recharge";
  name: string;
  roller?: string | null;
  success: boolean;
  target?: number;
  unsealed?: boolean;
};

/** One number of a member's record has changed. */
export type RecordData = {
  hidden_init?: number;
  hidden_thac0?: number;
  init?: number;
  kind: "record";
  name: string;
  thac0?: number;
};

/** The numbers that count. */
export type RecordPanel = {
  init: number;
  saves?: Record<string, number>;
  sheet?: Array<"init" | "thac0">;
  thac0: number;
};

/** A member's record. A `sheet_` number counts in place of the record's. */
export type RecordRow = {
  hidden_init: number;
  hidden_thac0: number;
  init: number;
  name: string;
  sheet_init?: number;
  sheet_thac0?: number;
  thac0: number;
};

export type RecordsPanel = {
  records: Array<RecordRow>;
};

/** Hit points rolled in a rest. */
export type RecoveryData = {
  bonus: number;
  kind: "recovery";
  name: string;
  roller?: string | null;
  target?: number;
  total: number;
  unsealed?: boolean;
};

/** For leaders: what a morale check and an award would be for. Each is absent if nothing. */
export type RefereePanel = {
  morale?: Array<string>;
  morale_due?: boolean;
  xp_fight?: number;
  xp_fights?: number;
};

/** For leaders: something that the rules call for, and the line that does it. */
export type ReminderData = {
  about: "morale" | "rest" | "xp";
  kind: "reminder";
  line: string;
};

/** Monsters in sight go by other names, in the same order as they `were`. */
export type RenamedData = {
  fighters: Array<string>;
  kind: "renamed";
  were: Array<string>;
};

/** The `data` that each command answers with, if it has any. */
export type Replies = {
  "*U": RecordsPanel;
  "*action": ActionsReply;
  "*action add": ActionsReply;
  "*action list": ActionsReply;
  "*action remove": ActionsReply;
  "*action show": ActionsReply;
  "*asks": AsksReply;
  "*bestiary action": BestiaryReading;
  "*bestiary add": BestiaryReading;
  "*bestiary check": BestiaryReading;
  "*bestiary edit": BestiaryReading;
  "*bestiary list": BestiaryList;
  "*bestiary show": BestiaryReading;
  "*characters export": CharacterFileReply;
  "*characters import": ImportReply;
  "*clock": ClocksPanel;
  "*deck peek": PeekReply;
  "*game": GameListReply;
  "*game show": GameFileReply;
  "*invite": InviteReply;
  "*map brush": FogReply;
  "*map cover": FogReply;
  "*map hide": FogReply;
  "*map reveal": FogReply;
  "*map undo": FogReply;
  "*mods": ModifiersReply;
  "*mods finished": ModifiersReply;
  "*npc list": MonstersPanel;
  "*npc show": MonstersPanel;
  "*scenario list": ScenariosReply;
  "*set": SettingsPanel;
  "*table check": TablePreview;
  "*time": ClockPanel;
  "*topic": TopicReply;
  "*undo": UndoReply;
  "*use": UsedReply;
  "*wander": WanderingRow;
  "/ac": AcReply;
  "/action": ActionsReply;
  "/action add": ActionsReply;
  "/action list": ActionsReply;
  "/action remove": ActionsReply;
  "/action show": ActionsReply;
  "/cast": UsedReply;
  "/char": DraftSheet | Sheet;
  "/char buy": DraftSheet | GamesReply;
  "/char find": Sheet;
  "/char import": ImportReply;
  "/char list": CharactersReply;
  "/char roll": DraftSheet | GamesReply;
  "/char set": DraftSheet;
  "/choose": OwnRun;
  "/clocks": ClocksPanel;
  "/conditions": ConditionsPanel;
  "/counter": CountersData;
  "/counter add": CountersData;
  "/counter remove": CountersData;
  "/create": JoinReply;
  "/decks": DecksReply;
  "/dice": DiceData;
  "/export": ExportReply;
  "/hand": HandReply;
  "/handout add": HandoutReply;
  "/handout append": HandoutReply;
  "/handout clear": HandoutReply;
  "/handout edit": HandoutReply;
  "/handout preview": PreviewReply;
  "/handout rename": HandoutReply;
  "/handout revert": HandoutReply;
  "/handout share": HandoutReply;
  "/handout show": ShownHandout;
  "/handout unshare": HandoutReply;
  "/handout upload": UploadReply;
  "/handouts": HandoutsPanel;
  "/help": HelpReply;
  "/history": EventsReply;
  "/hp": HpData;
  "/inventory": InventoryReply;
  "/join": JoinReply;
  "/library": LibraryReply;
  "/light": ClockPanel;
  "/login": SignInReply;
  "/luck": LuckReply;
  "/macro add": MacroData;
  "/macro list": MacrosPanel;
  "/map markers": MapRow;
  "/newpass": SignInReply;
  "/notify": DestinationsReply;
  "/notify add": DestinationsReply;
  "/notify key": PushKeyReply;
  "/notify push": DestinationsReply;
  "/notify quote": DestinationsReply;
  "/notify remove": DestinationsReply;
  "/notify test": DestinationsReply;
  "/odds": OddsData | TestOdds;
  "/order": OrderPanel;
  "/passwd": TokenReply;
  "/recap": RecapData;
  "/record": RecordPanel;
  "/register": SignInReply;
  "/reset": ResetReply;
  "/resume": SignInReply;
  "/rooms": RoomsReply;
  "/seal": SealsReply;
  "/search": EventsReply;
  "/spell": SpellReply;
  "/spells": SpellList;
  "/state": Panels;
  "/table list": TablesPanel;
  "/table show": TableRow;
  "/tags": TagsReply;
  "/thread": ThreadReply;
  "/threads": ThreadsReply;
  "/time": ClockPanel;
  "/use": UsedReply;
  "/voice": VoicePanel;
  "/who": MembersPanel;
};

/** What sign-ins, private rooms and history answer with. */
export type ReplyData = {
  token?: string | null;
  code?: string | null;
  events?: Array<Seen> | null;
};

/** What a JSON client sends. */
export type Request = {
  line: string;
  ref?: string | number | null;
  key?: string | null;
  room?: string | null;
  thread?: string | null;
};

/** A leader asks these accounts for a roll. */
export type RequestData = {
  blind: boolean;
  command: string;
  kind: "request";
  names: Array<string>;
};

/** `title` is the roll in words. `who` is the henchman that it is asked of. */
export type RequestRow = {
  at: string;
  blind: boolean;
  command: string;
  n: number;
  title: string;
  who?: string;
};

export type RequestsPanel = {
  requests: Array<RequestRow>;
};

export type ResetReply = {
  code: string;
  hours: number;
  name: string;
};

export type RestData = {
  fighters: Array<string>;
  kind: "rest";
  length: "long" | "night" | "short";
  seconds: number;
};

export type RoomPanel = {
  game: string | null;
  games: Array<GameRow>;
  name: string;
  private: boolean;
  topic: string;
};

export type RoomRow = {
  leader: boolean;
  member: boolean;
  name: string;
  private: boolean;
  read: number;
  topic: string;
  unread: number;
};

export type RoomsReply = {
  last: string | null;
  rooms: Array<RoomRow>;
};

export type RoundData = {
  kind: "round";
  round: number;
};

/** A test's dice and sums, for verifiers. docs/building/verifier.md explains them. */
export type RuleData = {
  numbers: Record<string, number>;
  outcomes: Array<string>;
  pools: Array<PoolData>;
  rank: any;
  roll: any;
  shown: Record<string, any>;
};

/** A run starts, tells a line, ends, or has a player with no character. */
export type RunData = {
  kind: "scenario" | "scenario-end" | "scenario-no-character" | "scenario-start";
  player?: string;
  scenario?: string;
};

export type RunRow = {
  aloud: boolean;
  line: number;
  name: string;
  player: string;
};

export type SaveRow = {
  id: string;
  needs_dc: boolean;
  title: string;
};

/** For leaders: how monsters' saves went. */
export type SavesData = {
  failed: Array<string>;
  kind: "saves";
  saved: Array<string>;
};

/** Something that leaders should know about a line of a scenario. */
export type ScenarioNoteData = {
  kind: "scenario-note";
  line: number;
  scenario: string;
};

export type ScenarioPanel = {
  run: OwnRun | null;
  runs?: Array<RunRow>;
  scenarios?: Array<string>;
};

export type ScenariosReply = {
  runs: Array<RunRow>;
  scenarios: Array<string>;
};

/** The hashes of new keys, under `open` and `veiled`. */
export type SealData = {
  hashes: Record<string, string>;
  kind: "seal";
};

/** Says that a roll is number `n` of the sealed key whose hash starts with `key`. */
export type SealMark = {
  kind: string;
  key: string;
  n: number;
};

export type SealRow = {
  count: number;
  hash: string;
  kind: string;
  retired: boolean;
};

export type SealsReply = {
  hashes: Record<string, string>;
  seals: Array<SealRow>;
};

/** What only leaders get of a roll. */
export type Secret = Secrets[keyof Secrets];

/** A leader's `secret`, by the field that marks it. */
export type Secrets = {
  die: VeilSecret;
  shows: ShownSecret;
  sight: KeptSecret;
  steps: TableSecret;
};

/** A stored event as one viewer gets it in JSON. */
export type Seen = {
  type: string;
  room: string;
  id: number;
  time: number;
  text: string;
  from?: string | null;
  data?: Record<string, any>;
  secret?: Record<string, any>;
  seal?: SealMark | null;
  private?: boolean;
  everyone?: Form | null;
  behind?: Behind | null;
  undone?: boolean;
  thread?: string | null;
  shared?: boolean;
};

export type SettingData = {
  kind: "setting";
  name: string;
  value: string;
};

export type SettingRow = {
  help: string;
  name: string;
  value: string;
};

export type SettingsPanel = {
  settings: Array<SettingRow>;
};

/** Only its owner and the leaders get the fields from `hp` on. Empty ones are left out. */
export type Sheet = {
  ac?: number;
  actions?: Array<ActionButton>;
  casting?: string;
  concentration?: string;
  counters?: Array<CounterRow>;
  defences?: Record<string, Array<string>>;
  derived?: Array<DerivedRow>;
  effects?: Array<string>;
  failures?: number;
  free?: boolean;
  game: string;
  health?: string;
  henchman?: boolean;
  hidden?: boolean;
  hp?: number;
  inventory?: Array<string>;
  items?: Array<ItemRow>;
  life?: "dead" | "dying" | "stable";
  max_hp?: number;
  name: string;
  notes: string;
  owner: string | null;
  stats: Array<StatRow>;
  successes?: number;
  temp_hp?: number;
  under?: Array<EffectRow>;
  who?: string;
};

export type SheetNoteData = {
  kind: "sheet-note";
  name: string;
};

/** `sheetless` is what a member who plays no character has. `others` are their henchmen and other characters, `free` those that they may take, and `hidden` is for leaders. */
export type SheetPanel = {
  budget: number | null;
  character: Sheet | null;
  draft: DraftSheet | null;
  free?: Array<string>;
  hidden?: Array<string>;
  mine: Array<string>;
  others?: Array<Sheet>;
  sheetless?: Sheet;
};

/** `open` says that the stored scenario shows its dice. */
export type ShelfData = {
  kind: "scenario-removed" | "scenario-stored";
  open?: boolean;
  scenario: string;
};

export type ShownCard = {
  name: string;
  rank?: string;
  suit?: string;
  text?: string;
};

/** `url` and `preview` are paths that work for `seconds`. Those who see under the fog also get `players_url`, which does not. */
export type ShownHandout = {
  at: string;
  body: string;
  by: string | null;
  fog?: boolean;
  id: string;
  mine: boolean;
  picture: HandoutPicture | null;
  pinned: boolean;
  players_url?: string;
  preview?: string;
  seconds?: number;
  secret?: boolean;
  shared?: "all" | Array<string>;
  title: string;
  tree?: Array<HandoutNode | string>;
  url?: string;
};

/** The id of the kept roll that this one publishes. */
export type ShownSecret = {
  shows: number;
};

export type ShuffleData = {
  kind: "turn-shuffle";
};

export type SideRolls = {
  monsters: number;
  party: number;
};

export type SignInReply = {
  admin: boolean;
  name: string;
  token?: string;
};

export type SourceRow = {
  credit: string;
  monsters: number;
  name: string;
  spells: number;
};

/** `total` counts those that did not fit too. */
export type SpellList = {
  spells: Array<SpellRow>;
  total: number;
};

/** `action` is its button for the sender, or for `who=`, with their numbers and slots. */
export type SpellReply = {
  about: string;
  action: ActionButton;
  level: number;
  line: string;
  name: string;
  notation: string;
  remarks: Array<string>;
  source: "library" | "starter";
  summary: string;
  text: string;
  text_only: boolean;
};

/** A button sends `line`, then the targets. `/spell learn` takes `name`. */
export type SpellRow = {
  about: string;
  level: number;
  line: string;
  name: string;
  source: "library" | "starter";
  summary: string;
  text_only: boolean;
};

export type StatData = {
  kind: "stat";
  player?: string;
  scenario?: string;
  stat: string;
  value: number;
};

/** `value` is null in the terms of a game that has no such stat. */
export type StatRow = {
  id: string;
  label: string;
  modifier?: number;
  value: number | null;
};

/** A roll on a random table, whose name is null if it is hidden. An open one shows its die. */
export type TableData = {
  expression?: string;
  kind: "table";
  modifier?: number;
  result: string;
  roller?: string | null;
  table: string | null;
  target?: number;
  total?: number;
  unsealed?: boolean;
};

/** How a file was read: the first of its `count` entries, or its `fault`. Tables and columns count from 1. `heading` is null where there is no such choice. */
export type TablePreview = {
  columns: Array<string>;
  count: number;
  dice: string | null;
  doubts: Array<string>;
  entries: Array<EntryRow>;
  fault: string | null;
  heading: boolean | null;
  remarks: Array<string>;
  roll: number | null;
  table: number | null;
  tables: Array<string>;
  text: Array<number>;
  weight: number | null;
};

export type TableRow = {
  hidden?: boolean;
  name: string;
  open: boolean;
  summary?: string;
};

export type TableSecret = {
  sight?: string;
  steps: Array<TableStep>;
};

/** One roll on the way, with `table` if it picked an entry, and that entry's `note`. */
export type TableStep = {
  dice: string;
  note?: string;
  table?: string;
  total: number;
};

/** The room's tables have changed. */
export type TablesData = {
  kind: "tables";
};

export type TablesPanel = {
  tables: Array<TableRow>;
};

export type TagData = {
  kind: "tag";
  name: string;
};

export type TagsReply = {
  tags: Array<string>;
};

/** A /test. `outcome` and `success` are null if it had no difficulty that the room may know. `shown` has each number that the game tells. `rule` is absent if it rests on a secret. `next` has the tests that may follow it, such as a push. Send one with `at=`, and a double tap makes it once. */
export type TestData = {
  aids?: Array<AidRow>;
  at?: string;
  dc: number | null;
  kind: "test";
  next?: Array<string>;
  outcome: string | null;
  roller?: string | null;
  rule?: RuleData;
  score: number | null;
  shown: Record<string, number>;
  stat: string | null;
  success: boolean | null;
  target?: number;
  test: string;
  total: number | null;
  unsealed?: boolean;
  who?: string;
};

/** Each outcome's chance, from the best, and the mean of each number that is shown. */
export type TestOdds = {
  headline: string;
  means: Record<string, number>;
  outcomes: Record<string, number>;
  test: string;
};

export type TestOption = {
  least: number;
  most: number;
  name: string;
  start: number | null;
};

export type TestOutcome = {
  name: string;
  says: string;
  success: boolean;
};

/** A change to a thread. `members` are those who were put in it or taken out. */
export type ThreadData = {
  change: "added" | "closed" | "opened" | "removed" | "reopened" | "revealed";
  kind: "thread";
  members?: Array<string>;
  name: string;
  private: boolean;
};

/** `about` is null for the main room. */
export type ThreadReply = {
  about: ThreadRow | null;
  thread: string;
};

/** `member` is false, and `closed` true, for one who was taken out of it. */
export type ThreadRow = {
  closed: boolean;
  member: boolean;
  members: Array<string>;
  name: string;
  private: boolean;
  revealed: boolean;
};

export type ThreadsPanel = {
  threads: Array<ThreadRow>;
};

export type ThreadsReply = {
  current: string;
  main: Unread;
  threads: Array<ListedThread>;
};

/** The draws of each die. One that exploded has several. */
export type ThrownPool = {
  dice: Array<Array<number>>;
  sides: number;
};

/** Time has passed, or with no `seconds` the clock was set or put away. */
export type TimeData = {
  elapsed: number | null;
  kind: "time";
  rest?: boolean;
  seconds: number;
};

export type TokenReply = {
  token: string;
};

export type TopicData = {
  kind: "topic";
  topic: string;
};

export type TopicReply = {
  topic: string;
};

/** A saving roll, or a test of an ability or a skill. Its numbers depend on the game. */
export type TrialData = {
  advantage?: string | null;
  aids?: Array<AidRow>;
  bonus?: number;
  dc?: number | null;
  kind: "ability" | "save" | "skill";
  level?: number | null;
  rank?: string;
  roller?: string | null;
  score?: number;
  skill?: number;
  stat?: string | null;
  success?: boolean | null;
  target?: number;
  total?: number | null;
  unsealed?: boolean;
  who?: string;
};

/** A turn starts, for the accounts in `names`. */
export type TurnData = {
  fighters?: Array<string>;
  kind: "turn";
  names: Array<string>;
  round?: number;
};

export type TurnedRoll = {
  text: string;
  without: string;
};

/** The `data` for each `type` that needs no `kind`. */
export type Types = {
  delete: ChangeData;
  edit: ChangeData;
  emote: PostData;
  error: ErrorData;
  hello: HelloData;
  move: MoveData;
  panels: PatchData;
  presence: PresenceData;
  say: PostData;
  whisper: PostData;
};

/** An effect did not take. */
export type UnaffectedData = {
  effect: string;
  fighters: Array<string>;
  kind: "unaffected";
};

/** A roll that has not changed this fighter's place or hit points. */
export type UnappliedData = {
  kind: "unapplied";
  name: string;
};

/** The events whose ids are the `targets` are `undone` from here on. */
export type UndoData = {
  by: string;
  kind: "undo";
  targets: Array<number>;
  what: string;
};

export type UndoPanel = {
  next: NextUndo | null;
  steps: number;
};

export type UndoReply = {
  next: NextUndo | null;
  steps: number;
  undone: boolean;
  what: string;
};

export type Unread = {
  read: number;
  unread: number;
};

/** A retired key, and how many rolls it made. */
export type UnsealData = {
  count: number;
  hash: string;
  key: string;
  kind: "unseal";
  seal: string;
};

/** All that players learn of a roll for the GM. */
export type UnseenData = {
  kind: "unseen";
  sight: string;
};

/** `rolls` are the latest of those that it `turned`, of all that it `touched`. */
export type UnveiledData = {
  about: string;
  amount: number;
  direction: "better" | "worse" | null;
  item?: string;
  kind: "unveiled";
  reason: string;
  rolls: Array<TurnedRoll>;
  tag: string;
  touched: number;
  turned: number;
};

/** PUT a picture of at most `bytes` to the path `upload`, starting within `seconds`. */
export type UploadReply = {
  bytes: number;
  seconds: number;
  upload: string;
};

/** The counters that were spent from, and the attacks that had nobody left to strike. */
export type UsedReply = {
  counters: Array<CounterRow>;
  unused: number;
};

/** Monsters go out of sight. */
export type VanishedData = {
  fighters: Array<string>;
  kind: "vanished";
};

/** What leaders see of a veiled roll. `hidden` is the sum of the parts. A test from a game's file has `faces`, by pool and die, and each pool's `sides`. */
export type VeilSecret = {
  clamped?: boolean;
  die: number;
  faces?: Array<Array<Array<number>>>;
  hidden: number;
  parts: Array<Part>;
  probe?: boolean;
  sides?: Array<number | "F">;
  sight?: string;
  tell?: boolean;
};

/** A veiled roll of the player's own dice. */
export type VeiledData = {
  expression: string;
  kind: "veiled";
  roller?: string | null;
  tag: string;
  target?: number;
  total: number;
  unsealed?: boolean;
};

export type VerdictData = {
  dc: number;
  kind: "verdict";
  name: string;
  outcome?: string;
  success: boolean;
};

export type VoicePanel = {
  voice: string | null;
};

/** One thing that calls the player. `id` and `time` are its line's, if one is found. */
export type Waiting = {
  call: "mention" | "request" | "turn" | "whisper";
  id?: number;
  text: string;
  thread?: string;
  time?: number;
};

/** For leaders: the checks for wandering monsters, of which a change of rule has none. */
export type WanderingData = {
  chance?: number;
  checks: Array<CheckRow>;
  die?: number;
  kind: "wandering";
};

export type WanderingRow = {
  chance: number;
  die: number;
  distance: string;
  every: number;
  next_in_minutes: number;
  safe: boolean;
  table: string | null;
};

export type WithdrawnData = {
  kind: "withdrawn";
};

export type YouPanel = {
  leader: boolean;
  muted: boolean;
  name: string;
  thread?: string;
};
