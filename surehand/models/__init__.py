"""The tables. PostgreSQL holds every fact; `migrations` builds them."""

from surehand.models.access import Grant, Secret, Share
from surehand.models.agents import AgentCall
from surehand.models.audit import AuditChain, AuditEntry, RetentionPeriod
from surehand.models.automation import Mandate, Routine, RoutineVersion
from surehand.models.chat import Conversation, Message, MessageTerms
from surehand.models.devices import DesktopLease, Device
from surehand.models.epochs import Epoch, JournalReading
from surehand.models.fleets import Fleet, FleetDevice
from surehand.models.gate import Card, ConversationSettings, ExecutionCap, Leeway, Profile
from surehand.models.installation import Credential, Installation, ServerWorker, User
from surehand.models.invitations import DeviceInvitation
from surehand.models.jobs import Job, JobWake
from surehand.models.knowledge import Document, MarkCount, Note, Passage, PassageMarks, Skill, SkillFile
from surehand.models.language_models import (
    ModelAssignment,
    ModelBudget,
    ModelCall,
    ModelConfiguration,
    ModelConsent,
    ModelProvider,
    ModelSpending,
)
from surehand.models.mcp import McpPin, McpServer
from surehand.models.notices import Delivery, Notice, Webhook
from surehand.models.people import KnownAddress, PersonInvitation, Throttle
from surehand.models.plans import Confirmation, Plan, PlanStep
from surehand.models.runs import Approval, Artifact, Event, Run, RunPieces, Task
from surehand.models.schedules import Firing, Schedule
from surehand.models.scripts import Script, ScriptCall
from surehand.models.tables import InputTable, TableKey, TableRow
from surehand.models.turns import Round, Turn

__all__ = [
    "AgentCall",
    "Approval",
    "Artifact",
    "AuditChain",
    "AuditEntry",
    "Card",
    "Confirmation",
    "Conversation",
    "ConversationSettings",
    "Credential",
    "Delivery",
    "DesktopLease",
    "Device",
    "DeviceInvitation",
    "Document",
    "Epoch",
    "Event",
    "ExecutionCap",
    "Firing",
    "Fleet",
    "FleetDevice",
    "Grant",
    "InputTable",
    "Installation",
    "Job",
    "JobWake",
    "JournalReading",
    "KnownAddress",
    "Leeway",
    "Mandate",
    "MarkCount",
    "McpPin",
    "McpServer",
    "Message",
    "MessageTerms",
    "ModelAssignment",
    "ModelBudget",
    "ModelCall",
    "ModelConfiguration",
    "ModelConsent",
    "ModelProvider",
    "ModelSpending",
    "Note",
    "Notice",
    "Passage",
    "PassageMarks",
    "PersonInvitation",
    "Plan",
    "PlanStep",
    "Profile",
    "RetentionPeriod",
    "Round",
    "Routine",
    "RoutineVersion",
    "Run",
    "RunPieces",
    "Schedule",
    "Script",
    "ScriptCall",
    "Secret",
    "ServerWorker",
    "Share",
    "Skill",
    "SkillFile",
    "TableKey",
    "TableRow",
    "Task",
    "Throttle",
    "Turn",
    "User",
    "Webhook",
]
