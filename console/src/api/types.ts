import type { components } from "./schema";

export type Schemas = components["schemas"];

export type Approval = Schemas["ApprovalView"];
export type ApprovalRequest = Schemas["ApprovalRequest"];
export type Artifact = Step["artifacts"][number];
export type AuditEntry = Schemas["AuditEntryView"];
export type Capability = Schemas["CapabilityView"];
export type ClientFrame = Schemas["ClientFrame"];
export type Conversation = Schemas["ConversationView"];
export type ConversationUpdate = Schemas["ConversationUpdate"];
export type Delivery = Schemas["DeliveryView"];
export type Device = Schemas["DeviceView"];
export type EmailChoices = Schemas["EmailChoices"];
export type ErrorResponse = Schemas["ErrorResponse"];
export type Failure = NonNullable<Message["error"]>;
export type Grant = Schemas["GrantView"];
export type Message = Schemas["MessageView"];
export type NewDeviceCode = Schemas["Invitation"];
export type NoticeKind = Schemas["NoticeKind"];
export type OverseenRun = Schemas["OverseenRun"];
export type Passage = Schemas["PassageView"];
export type Person = Schemas["PersonView"];
export type Plan = Schemas["PlanView"];
export type PlanStep = Schemas["StepView"];
export type Policy = Schemas["Policy-Output"];
export type Power = Schemas["Power"];
export type Retention = Schemas["RetentionPeriods"];
export type Risk = Schemas["Risk"];
export type Role = Schemas["Role"];
export type Rule = Required<Schemas["Rule-Output"]>;
export type RuleEffect = Schemas["RuleEffect"];
export type RunStatus = Schemas["RunStatus"];
export type RunSummary = Schemas["RunSummary"];
export type RunUpdate = Schemas["RunUpdate"];
export type Scope = Schemas["Scope"];
export type Secret = Schemas["SecretView"];
export type Sentence = Schemas["Sentence"];
export type ServerFrame = Schemas["ServerFrame"];
export type Session = Schemas["SessionView"];
export type Share = Schemas["ShareView"];
export type Step = Schemas["StepResult"];
export type StepInDoubt = Schemas["UnknownOutcome"];
export type TaskState = Schemas["TaskState"];
export type Token = Schemas["TokenView"];
export type Turn = Schemas["TurnView"];
export type Webhook = Schemas["WebhookView"];

export const ROLES_THAT_RUN: Role[] = ["member", "approver", "operator", "admin"];

/** From the one that asks most. */
export const EXECUTION_MODES: Schemas["ExecutionMode"][] = ["manual", "auto", "auto_review", "full"];
