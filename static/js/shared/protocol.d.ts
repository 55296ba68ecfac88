// Written by scripts/protocol_types.py from the Python types. Do not edit it by hand.

export interface AbandonedEvent {
  type: "abandoned";
  audience: null;
  manifest: ManifestView;
  digest: string;
}

export interface AckMessage {
  type: "ack";
  version?: number;
  balance?: number;
  id: string;
}

export interface AvatarView {
  emoji: string;
  colour: string;
}

export interface AvatarsMessage {
  type: "avatars";
  avatars: Record<string, AvatarView>;
}

export interface AwardEvent {
  type: "award";
  audience: null;
  seat: number;
  amount: number;
  pot: number;
  run: number;
  share: string | null;
  description: string | null;
  cards: string[];
}

export interface AwardView {
  seat: number;
  amount: number;
  pot: number;
  run: number;
  share: string | null;
  description: string | null;
  cards: string[];
}

export interface BetEvent {
  type: "bet" | "raise";
  audience: null;
  seat: number;
  to: number;
  amount: number;
  all_in: boolean;
}

export interface BoardEvent {
  type: "board";
  audience: null;
  cards: string[];
  openings?: CardOpening[];
  run: number;
}

export interface BountyEvent {
  type: "bounty";
  audience: null;
  seat: number;
  payer: number;
  amount: number;
}

export interface CallEvent {
  type: "call" | "bring_in";
  audience: null;
  seat: number;
  amount: number;
  all_in: boolean;
}

export interface CardOpening {
  card: string;
  slot: number;
  salt: string;
}

export interface CardsEvent {
  type: "deal" | "show" | "rabbit";
  audience: null;
  cards: string[];
  openings?: CardOpening[];
  seat: number;
}

export interface CashOutView {
  player: string;
  chips: number;
  until: number;
}

export interface ChangeMessage {
  type: "change";
  now: number;
  version: number;
  events: (DealerEvent | StreetEvent | PostEvent | CardsEvent | OwnCardsEvent | BoardEvent | DecisionEvent | CallEvent | BetEvent | DiscardEvent | UncalledEvent | AwardEvent | RakeEvent | BountyEvent | HandStartEvent | HandEndEvent | VoidEvent | NextGameEvent | WaitingEvent | ClaimedEvent | SeatEvent | SatEvent | TransferEvent | SeatChipsEvent | ChipsAddedEvent | DepartedEvent | LevelEvent | HostEvent | TableChangeEvent | AbandonedEvent | ShuffleEvent)[];
  own_events?: unknown[][];
  view: Record<string, unknown>;
  me?: unknown;
}

export interface ChatLine {
  id: number;
  player: string;
  name: string;
  text: string;
  at: number;
}

export interface ChatLineMessage {
  type: "chat";
  line: ChatLine;
}

export interface ChipsAddedEvent {
  type: "chips_added";
  audience: null;
  player: string;
  name: string;
  seat: number;
  amount: number;
  reason: "rebuy" | "add_on";
}

export interface ClaimedEvent {
  type: "claimed";
  audience: null;
  player: string;
  name: string;
}

export interface ClientMessages {
  reserve: { seat?: number | null };
  sit: { amount: number; seat?: number | null };
  top_up: { to: number };
  sit_out: Record<string, never>;
  sit_in: Record<string, never>;
  leave: Record<string, never>;
  wait: Record<string, never>;
  prefer: { auto_muck?: boolean | null; straddle?: boolean | null; wait_for_big_blind?: boolean | null; bot?: boolean | null };
  act: { hand: number; action: "fold" | "check" | "call" | "bet" | "raise" | "bring_in" | "discard" | "run_once" | "run_twice" | "show" | "muck" | "rabbit" | "deal"; turn?: number | null; amount?: number | null; cards?: string[] | null };
  choose_game: { game: string };
  approve: { player: string; amount: number };
  decline: { player: string };
  pause: Record<string, never>;
  resume: Record<string, never>;
  remove: { player: string; replace_link?: boolean };
  let_back: { player: string };
  mute: { player: string; muted?: boolean };
  force_sit_out: { player: string };
  correct_stack: { player: string; change: number };
  configure: { settings: Record<string, unknown> };
  add_bot: { level?: "normal" | "strong" };
  set_host: { player: string; host?: boolean };
  call_bomb_pot: Record<string, never>;
  replace_link: Record<string, never>;
  end_game: Record<string, never>;
  seed: { pledge?: string | null; seed?: string | null };
  chat: { text: string };
  react: { reaction: string };
  present: { occasion: string };
  wallet: Record<string, never>;
  refill: Record<string, never>;
}

export interface DealerEvent {
  type: "collect" | "reshuffle" | "showdown";
  audience: null;
}

export interface DecisionEvent {
  type: "fold" | "check" | "muck" | "run_once" | "run_twice";
  audience: null;
  seat: number;
}

export interface DepartedEvent {
  type: "departed";
  audience: null;
  player: string;
  name: string;
  seat: number;
  amount: number;
  reason: "moved" | "eliminated" | "finished";
  place: number | null;
}

export interface DiscardEvent {
  type: "draw" | "discard";
  audience: null;
  seat: number;
  count: number;
}

export interface FinishingStack {
  seat: number;
  stack: number;
}

export interface FrameMessage {
  type: "frame";
  now: number;
  since: number;
  version: number;
  events: (DealerEvent | StreetEvent | PostEvent | CardsEvent | OwnCardsEvent | BoardEvent | DecisionEvent | CallEvent | BetEvent | DiscardEvent | UncalledEvent | AwardEvent | RakeEvent | BountyEvent | HandStartEvent | HandEndEvent | VoidEvent | NextGameEvent | WaitingEvent | ClaimedEvent | SeatEvent | SatEvent | TransferEvent | SeatChipsEvent | ChipsAddedEvent | DepartedEvent | LevelEvent | HostEvent | TableChangeEvent | AbandonedEvent | ShuffleEvent)[];
  view: TableView;
}

export interface GameChoice {
  game: string;
  title: string;
}

export interface GameView {
  key: string;
  limit: "no-limit" | "pot-limit" | "fixed-limit";
  title: string;
  has_blinds: boolean;
  cards: number;
  board: number;
  shares: string[];
  ante: number;
  bring_in: number;
}

export interface HandEndEvent {
  type: "hand_end";
  audience: null;
  hand: number;
  stacks: FinishingStack[];
}

export type HandEvent =
  | DealerEvent
  | StreetEvent
  | PostEvent
  | CardsEvent
  | OwnCardsEvent
  | BoardEvent
  | DecisionEvent
  | CallEvent
  | BetEvent
  | DiscardEvent
  | UncalledEvent
  | AwardEvent
  | RakeEvent
  | BountyEvent;

export interface HandStartEvent {
  type: "hand_start";
  audience: null;
  hand: number;
  game: string;
  limit: "no-limit" | "pot-limit" | "fixed-limit";
  title: string;
  small_blind: number;
  big_blind: number;
  bomb_pot: boolean;
  seats: number;
  level: number | null;
  button: number | null;
  players: StartingStack[];
}

export interface HandView {
  number: number;
  phase: "deal" | "bet" | "discard" | "vote" | "show" | "over";
  street: string;
  street_number: number;
  bomb_pot: boolean;
  boards: string[][];
  runs: number;
  price: number;
  pots: PotView[];
  total: number;
  awards: AwardView[];
  kickers: (string | null)[];
  rake: number;
  rabbit: string[];
}

export interface HelloMessage {
  type: "hello";
  protocol: number;
  release: string;
  table: TableName;
  you: Person | null;
  log: (DealerEvent | StreetEvent | PostEvent | CardsEvent | OwnCardsEvent | BoardEvent | DecisionEvent | CallEvent | BetEvent | DiscardEvent | UncalledEvent | AwardEvent | RakeEvent | BountyEvent | HandStartEvent | HandEndEvent | VoidEvent | NextGameEvent | WaitingEvent | ClaimedEvent | SeatEvent | SatEvent | TransferEvent | SeatChipsEvent | ChipsAddedEvent | DepartedEvent | LevelEvent | HostEvent | TableChangeEvent | AbandonedEvent | ShuffleEvent)[];
  chat: ChatLine[];
  avatars: Record<string, AvatarView>;
  voice_call: boolean;
  notice: NoticeView | null;
}

export interface HostEvent {
  type: "host";
  audience: null;
  player?: string;
  name?: string;
  amount?: number;
  host?: boolean;
  settings?: Record<string, unknown>;
  after_next_hand?: boolean;
  act: "approve" | "decline" | "pause" | "resume" | "remove" | "let_back" | "hand_over" | "mute" | "unmute" | "force_sit_out" | "correct_stack" | "configure" | "add_bot" | "set_host" | "call_bomb_pot" | "replace_link" | "end_game";
  by: string | null;
}

export interface LegalView {
  actions: ("fold" | "check" | "call" | "bet" | "raise" | "bring_in" | "discard" | "run_once" | "run_twice" | "show" | "muck" | "rabbit" | "deal")[];
  call: number;
  min_to: number | null;
  max_to: number | null;
  min_discards: number;
  max_discards: number;
}

export interface LevelEvent {
  type: "level";
  audience: null;
  small_blind: number;
  big_blind: number;
  ante: number;
  number: number;
}

export interface LinkMessage {
  type: "link";
  key: string;
  path: string;
}

export interface ManifestView {
  table: number;
  hand: number;
  game: string;
  button: number | null;
  deck: string;
  seats: PledgeView[];
  abandoned: string[];
}

export interface NextGameEvent {
  type: "next_game";
  audience: null;
  game: string;
  title: string;
  name: string | null;
}

export interface NoticeMessage {
  type: "notice";
  notice: NoticeView | null;
}

export interface NoticeView {
  id: number;
  text: string;
}

export interface OwnCardsEvent {
  type: "hole" | "discarded";
  audience: string;
  cards: string[];
  openings?: CardOpening[];
  seat: number;
}

export interface OwnView {
  seat: number;
  cards: string[];
  hand_names: string[];
  first_board_names: string[];
  kickers: (string | null)[];
  legal: LegalView | null;
  choices: GameChoice[] | null;
  can_show: boolean;
  can_rabbit: boolean;
  holding: number;
  top_up: number;
  expires: number | null;
  absent: boolean;
  owes_big_blind: boolean;
  owes_small_blind: boolean;
  auto_muck: boolean;
  straddle: boolean;
  wait_for_big_blind: boolean;
}

export interface Person {
  id: string;
  name: string;
}

export interface PingMessage {
  type: "ping";
  version: number;
  now: number;
  stalled: boolean;
}

export interface PledgeView {
  seat: number;
  player: string;
  pledge: string | null;
}

export interface PostEvent {
  type: "post";
  audience: null;
  seat: number;
  kind: "ante" | "small_blind" | "big_blind" | "straddle" | "entry_blind" | "dead_blind" | "big_blind_ante";
  amount: number;
  all_in: boolean;
}

export interface PotView {
  amount: number;
  seats: number[];
}

export interface PresenceCheckMessage {
  type: "presence_check";
  player: string;
  occasion: string;
}

export interface RakeEvent {
  type: "rake";
  audience: null;
  amount: number;
}

export interface ReactionMessage {
  type: "reaction";
  player: string;
  reaction: string;
}

export interface RefusedMessage {
  type: "refused";
  id: string | null;
  code: string;
  message: string;
  context: Record<string, unknown>;
}

export interface RemovedMessage {
  type: "removed";
}

export interface SatEvent {
  type: "sat";
  audience: null;
  player: string;
  name: string;
  seat: number;
  stack: number;
}

export interface SealView {
  manifest: ManifestView;
  digest: string;
}

export interface SeatChipsEvent {
  type: "requested" | "arrived";
  audience: null;
  player: string;
  name: string;
  seat: number;
  amount: number;
}

export interface SeatEvent {
  type: "reserved" | "unreserved" | "seat_offered" | "sat_out" | "sat_in" | "timeout" | "left";
  audience: null;
  player: string;
  name: string;
  seat: number;
}

export interface SeatHandView {
  bet: number;
  cards: string[];
  up: string[];
  folded: boolean;
  mucked: boolean;
  all_in: boolean;
  last_action: string | null;
  drew: number[];
  hand_names: string[];
  equity: number | null;
}

export interface SeatView {
  player: string;
  name: string;
  bot: boolean;
  house_bot: boolean;
  bot_level: "normal" | "strong" | null;
  stack: number;
  reserved: boolean;
  requested: number;
  sitting_out: boolean;
  leaving: boolean;
  time_bank: number;
  hand: SeatHandView | null;
}

export type ServerMessage =
  | HelloMessage
  | FrameMessage
  | ChangeMessage
  | AckMessage
  | RefusedMessage
  | ChatLineMessage
  | ReactionMessage
  | AvatarsMessage
  | VoiceCallMessage
  | PresenceCheckMessage
  | NoticeMessage
  | LinkMessage
  | RemovedMessage
  | PingMessage;

export interface Settings {
  games: string[];
  dealers_choice: boolean;
  hands_per_game: number;
  seats: number;
  decimals: number;
  small_blind: number;
  big_blind: number;
  ante: number;
  big_blind_ante: boolean;
  straddle: boolean;
  free_entry: boolean;
  bet_cap: number;
  min_buy_in: number;
  max_buy_in: number;
  approve_buy_ins: boolean;
  same_stack_minutes: number;
  no_spectators: boolean;
  no_figures: boolean;
  action_seconds: number;
  time_bank_seconds: number;
  sit_out_minutes: number;
  manual: boolean;
  brisk: boolean;
  tournament: boolean;
  rake_basis_points: number;
  rake_cap: number;
  no_flop_no_drop: boolean;
  run_it_twice: boolean;
  rabbit_hunting: boolean;
  hole_card_tiebreak: boolean;
  big_bet_on_open_pair: boolean;
  seven_deuce_bounty: number;
  bomb_pot_every: number;
  bomb_pot_big_blinds: number;
}

export interface ShuffleEvent {
  type: "shuffle";
  audience: null;
  manifest: ManifestView;
  digest: string;
  format: string;
  slots: string[];
  cards: string[];
  seeds: (string | null)[];
  fingerprint: string;
}

export interface StartingStack {
  seat: number;
  player: string;
  name: string;
  stack: number;
}

export interface StreetEvent {
  type: "street";
  audience: null;
  name: string;
}

export interface TableChangeEvent {
  type: "settings" | "final_table" | "closed";
  audience: null;
}

export type TableEvent =
  | DealerEvent
  | StreetEvent
  | PostEvent
  | CardsEvent
  | OwnCardsEvent
  | BoardEvent
  | DecisionEvent
  | CallEvent
  | BetEvent
  | DiscardEvent
  | UncalledEvent
  | AwardEvent
  | RakeEvent
  | BountyEvent
  | HandStartEvent
  | HandEndEvent
  | VoidEvent
  | NextGameEvent
  | WaitingEvent
  | ClaimedEvent
  | SeatEvent
  | SatEvent
  | TransferEvent
  | SeatChipsEvent
  | ChipsAddedEvent
  | DepartedEvent
  | LevelEvent
  | HostEvent
  | TableChangeEvent
  | AbandonedEvent
  | ShuffleEvent;

export interface TableName {
  id: number;
  name: string;
  kind: "house" | "home" | "tournament";
  public: boolean;
}

export interface TableView {
  settings: Settings;
  next_settings: Settings | null;
  game: GameView;
  next_game: string | null;
  paused: boolean;
  paused_by_operator: boolean;
  closing: boolean;
  closed: boolean;
  bomb_pot_next: boolean;
  next_is_bomb_pot: boolean;
  level: number | null;
  hold: "players" | "rebuy" | "re_entry" | "hand_for_hand" | "break" | "paused" | "deal" | null;
  hosts: string[];
  shut_out: string[];
  muted: string[];
  cash_outs: CashOutView[];
  waiting: WaitingView[];
  button: number | null;
  seats: (SeatView | null)[];
  hand: HandView | null;
  turn: TurnView | null;
  deal_at: number | null;
  seal: SealView | null;
  me: OwnView | null;
  halted: boolean;
  hidden?: boolean;
}

export interface TransferEvent {
  type: "buy_in" | "cash_out" | "correction";
  audience: null;
  player: string;
  name: string;
  amount: number;
  returned?: boolean;
}

export interface TurnView {
  id: number;
  seat: number;
  started: number;
  bank_from: number;
  ends: number;
}

export interface UncalledEvent {
  type: "uncalled";
  audience: null;
  seat: number;
  amount: number;
}

export interface View {
  settings: Settings;
  next_settings: Settings | null;
  game: GameView;
  next_game: string | null;
  paused: boolean;
  paused_by_operator: boolean;
  closing: boolean;
  closed: boolean;
  bomb_pot_next: boolean;
  next_is_bomb_pot: boolean;
  level: number | null;
  hold: "players" | "rebuy" | "re_entry" | "hand_for_hand" | "break" | "paused" | "deal" | null;
  hosts: string[];
  shut_out: string[];
  muted: string[];
  cash_outs: CashOutView[];
  waiting: WaitingView[];
  button: number | null;
  seats: (SeatView | null)[];
  hand: HandView | null;
  turn: TurnView | null;
  deal_at: number | null;
  seal: SealView | null;
  me: OwnView | null;
}

export interface VoiceCallMessage {
  type: "voice_call";
  pinned: boolean;
}

export interface VoidEvent {
  type: "void";
  audience: null;
  hand: number;
  reason: string;
}

export interface WaitingEvent {
  type: "waiting";
  audience: null;
  player: string;
  name: string;
}

export interface WaitingView {
  player: string;
  name: string;
}
