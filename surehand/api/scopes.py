"""Which scope opens which route to a token. A route that is not listed needs the scope `all`. An agent's opens none."""

from surehand.contracts.errors.access import ScopeMissing
from surehand.contracts.roles import Scope
from surehand.contracts.runs import Decider

_ANY = "get_session sign_out"
_READ = """
    export_routine read_routine_file
    list_routines get_routine list_mandates get_mandate
    list_schedules get_schedule list_firings preview_schedule list_fleets get_fleet
    list_conversations list_messages list_changes get_plan list_runs get_run get_artifact list_unknown_outcomes
    list_workspace download_workspace_file
    list_agent_plans
    get_screen read_plan_file
    list_tables get_table list_planned_rows list_table_rows download_table_results
    get_conversation export_conversation
    get_turn list_background_tasks
    list_devices list_capabilities get_stop_switch
    list_scripts get_script list_providers select_provider
    list_notes search_notes list_documents search_documents list_passages list_skills get_skill
    list_models list_model_providers list_model_assignments list_model_budgets get_model_usage list_model_calls
    list_profiles get_execution_caps get_conversation_settings list_conversation_tools
"""
_ROUTES = {
    Scope.READ: _READ,
    Scope.RUN: f"""
        save_note change_note delete_note delete_all_notes add_document delete_document
        draft_routine dry_run_routine look_for_repair propose_repair
        create_routine save_routine share_routine delete_routine propose_routine confirm_mandate withdraw_mandate
        {_READ} create_conversation rename_conversation delete_conversation send_message propose_plan revise_plan
        propose_schedule pause_schedule resume_schedule propose_fleet pause_fleet resume_fleet
        upload_workspace_file delete_workspace_file upload_attachment
        stop_turn start_background_task
        plan_the_rest confirm_plan dismiss_plan cancel_run resolve_task explain_decision decide_approval
        start_script cancel_script
        refresh_screen
        preview_table propose_table pause_table resume_table propose_rest_of_table forget_table_keys
        change_conversation_settings
    """,
    Scope.APPROVE: """
        list_agent_plans list_approvals decide_approval list_mandate_approvals get_mandate decide_mandate
        list_planned_rows get_approval
    """,
    Scope.DEVICES: """
        list_devices list_capabilities change_device revoke_device list_invitations revoke_invitation get_reach
        list_colleagues list_grants give_grant revoke_grant oversee_runs cancel_any_run get_stop_switch set_stop_switch
        narrow_grant list_providers oversee_mandates
    """,
    Scope.AUDIT: """
        search_audit export_audit_chain export_audit_table verify_audit list_people list_grants get_policy oversee_runs
        get_retention oversee_mandates get_restore
    """,
    Scope.ADMIN: """
        get_restore review_restore
        list_extensions switch_extension list_skills get_skill add_skill switch_skill remove_skill
        get_terminal_rules save_terminal_rules check_command list_mcp_servers refresh_mcp_server switch_mcp_tools
        remove_mcp_server set_mcp_secrets
        list_people change_person list_person_invitations withdraw_person_invitation switch_chat get_policy save_policy
        explain_decision list_webhooks add_webhook change_webhook remove_webhook test_webhook get_retention
        set_retention
        list_model_providers list_model_budgets save_model_budget remove_model_budget get_model_usage
        list_profiles add_profile save_profile delete_profile get_execution_caps set_execution_caps
    """,
}
OPENS: dict[str, frozenset[str]] = {scope: frozenset(f"{_ANY} {names}".split()) for scope, names in _ROUTES.items()}


def require_scope(scopes: list[str], route: str) -> None:
    if Scope.ALL not in scopes and not any(route in OPENS.get(scope, ()) for scope in scopes):
        raise ScopeMissing(scope=next((scope for scope, routes in OPENS.items() if route in routes), Scope.ALL))


def require_scope_to_decide(scopes: list[str], decider: Decider) -> None:
    """One route serves two acts: agreeing to a value of one's own run, and approving."""
    needed = Scope.APPROVE if decider is Decider.APPROVER else Scope.RUN
    if not {Scope.ALL, needed} & set(scopes):
        raise ScopeMissing(scope=needed)
