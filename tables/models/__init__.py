from tables.models.chat import ChatMessage
from tables.models.club_calendar import Answer, CalendarFeed, ClubMessage, ClubWebhook, Schedule, ScheduledNight
from tables.models.club_nights import ClubNight, ClubPayment, ClubResult, ResultLine
from tables.models.clubs import Club, ClubChange, ClubSetup, Member
from tables.models.console import AdminAct, AuditRun, Invitation, Notice, SiteRules
from tables.models.hands import ActionLog, Admission, Hand, PackedHand, PackingCursor, Participant, UncountedSeat
from tables.models.imports import Import, ImportedCards, ImportedHand, ImportFile, MemberAlias, NightSource
from tables.models.in_person import InPersonGame, InPersonStep
from tables.models.ledger import Account, Transfer
from tables.models.merges import Claim, Merge
from tables.models.passkeys import Passkey
from tables.models.players import Player
from tables.models.push import PushKey, PushSubscription
from tables.models.reviews import Review
from tables.models.seasons import Season
from tables.models.settling import CombinedNight, NightId, Payment
from tables.models.setup import SetupToken
from tables.models.shares import Share
from tables.models.statistics import Result, UncountedHand
from tables.models.structures import SavedStructure
from tables.models.study import Bookmark, Note
from tables.models.tables import Incident, Table
from tables.models.tokens import Token
from tables.models.tournaments import Announcement, Deal, Entry, Tournament, UsedCommandId
from tables.models.voice_calls import VoiceCall

__all__ = [
    "Account",
    "ActionLog",
    "AdminAct",
    "Admission",
    "Announcement",
    "Answer",
    "AuditRun",
    "Bookmark",
    "CalendarFeed",
    "ChatMessage",
    "Claim",
    "Club",
    "ClubChange",
    "ClubMessage",
    "ClubNight",
    "ClubPayment",
    "ClubResult",
    "ClubSetup",
    "ClubWebhook",
    "CombinedNight",
    "Deal",
    "Entry",
    "Hand",
    "Import",
    "ImportFile",
    "ImportedCards",
    "ImportedHand",
    "InPersonGame",
    "InPersonStep",
    "Incident",
    "Invitation",
    "Member",
    "MemberAlias",
    "Merge",
    "NightId",
    "NightSource",
    "Note",
    "Notice",
    "PackedHand",
    "PackingCursor",
    "Participant",
    "Passkey",
    "Payment",
    "Player",
    "PushKey",
    "PushSubscription",
    "Result",
    "ResultLine",
    "Review",
    "SavedStructure",
    "Schedule",
    "ScheduledNight",
    "Season",
    "SetupToken",
    "Share",
    "SiteRules",
    "Table",
    "Token",
    "Tournament",
    "Transfer",
    "UncountedHand",
    "UncountedSeat",
    "UsedCommandId",
    "VoiceCall",
]
