// Generated from the OpenAPI description by `npm run build`.

export interface paths {
    "/api/v1/account/notices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Email Notices */
        get: operations["get_email_notices"];
        /** Choose Email Notices */
        put: operations["choose_email_notices"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/notices/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Test Email
         * @description Send the caller a test now, and say how it went.
         */
        post: operations["test_email"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/other-sign-ins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Sign Out Elsewhere
         * @description End every other browser's and command line's sign-in. API tokens stay.
         */
        delete: operations["sign_out_elsewhere"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Set Password
         * @description From the console only. Ends every other sign-in.
         */
        put: operations["set_password"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/sso": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Link Sso
         * @description From the console only. Let the identity that comes back sign in to this account.
         */
        post: operations["link_sso"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agent-plans": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Agent Plans
         * @description Those that wait for the caller, oldest first. They are confirmed and dismissed like any plan.
         */
        get: operations["list_agent_plans"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/approvals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Approvals
         * @description Open requests: those of the caller's own runs and, for an approver, everyone's. Or the caller's decisions.
         */
        get: operations["list_approvals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/approvals/{approval_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Approval
         * @description Open or decided, for its requester and for those who may decide it.
         */
        get: operations["get_approval"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/approvals/{approval_id}/decision": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Decide Approval */
        post: operations["decide_approval"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search Audit */
        get: operations["search_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit/export.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Audit Table
         * @description What a search finds, with names, for a spreadsheet.
         */
        get: operations["export_audit_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit/export.jsonl": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Audit Chain
         * @description The whole chain, or all after a position. `surehand audit verify --file` checks it with no server.
         */
        get: operations["export_audit_chain"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit/verification": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Verify Audit
         * @description The server checks its own chain. `surehand audit verify` does the checking itself.
         */
        post: operations["verify_audit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/background-tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Background Tasks
         * @description Up to 100: those that have not ended, the soonest first, and then the latest that have.
         */
        get: operations["list_background_tasks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/colleagues": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Colleagues
         * @description Active accounts, to grant or show something to.
         */
        get: operations["list_colleagues"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Conversations
         * @description The 100 most recently changed. With `search`, those that have all its words in the title or in one message.
         */
        get: operations["list_conversations"];
        put?: never;
        /**
         * Create Conversation
         * @description It is listed once it has a message.
         */
        post: operations["create_conversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Conversation */
        get: operations["get_conversation"];
        put?: never;
        post?: never;
        /**
         * Delete Conversation
         * @description Its turns stop. Its runs and audit entries stay.
         */
        delete: operations["delete_conversation"];
        options?: never;
        head?: never;
        /** Rename Conversation */
        patch: operations["rename_conversation"];
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/attachments/{file_name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Upload Attachment
         * @description The body is the file itself. List the answer's `path` in a message's `attachments`.
         *
         *     The file is numbered if its name is taken, and is deleted with the conversation.
         */
        post: operations["upload_attachment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/background-tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start Background Task
         * @description Now or at a time. Its cards and its report appear in the conversation.
         */
        post: operations["start_background_task"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Changes
         * @description Messages that changed after a cursor. With `wait`, hold the answer until one has.
         */
        get: operations["list_changes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Conversation
         * @description Its messages and what each run did. Stored secrets, and text that looks like a key, are hidden.
         */
        get: operations["export_conversation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Messages
         * @description The last 100 messages, or the 100 before a position.
         */
        get: operations["list_messages"];
        put?: never;
        /**
         * Send Message
         * @description Returns the message and its reply. A turn goes on in the conversation's changes, and stops the one before.
         */
        post: operations["send_message"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Conversation Settings */
        get: operations["get_conversation_settings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change Conversation Settings
         * @description Runs that relied on what is taken away stop. Cards that are already waiting go on waiting.
         */
        patch: operations["change_conversation_settings"];
        trace?: never;
    };
    "/api/v1/conversations/{conversation_id}/tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Conversation Tools
         * @description Every tool, with why it cannot be used on this device if it cannot.
         */
        get: operations["list_conversation_tools"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/device-invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Invitations
         * @description The codes that still work: the caller's own, or everyone's for those who manage devices.
         */
        get: operations["list_invitations"];
        put?: never;
        /**
         * Invite Device
         * @description An enrolment code, which is shown only here.
         *
         *     The first request that names a `system` starts building its bundle. Until that is done, each waits 20 s, makes
         *     no code and answers `BUNDLE_BUILDING`: ask again.
         */
        post: operations["invite_device"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/device-invitations/{invitation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke Invitation
         * @description Devices that have joined with it stay.
         */
        delete: operations["revoke_invitation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/devices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Devices
         * @description Those that the caller owns or was granted. Admins, operators and auditors can ask for everyone's.
         */
        get: operations["list_devices"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/devices/{device_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke Device
         * @description Stop its runs and cut it off. It can still report on a step that it had begun.
         */
        delete: operations["revoke_device"];
        options?: never;
        head?: never;
        /**
         * Change Device
         * @description Its owner can rename it. Its groups and its owner are for admins and operators to change.
         */
        patch: operations["change_device"];
        trace?: never;
    };
    "/api/v1/devices/{device_id}/capabilities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Capabilities
         * @description What the gate lets the caller do on this device.
         */
        get: operations["list_capabilities"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/devices/{device_id}/screen": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Screen
         * @description The latest picture that one of the caller's own steps took there.
         */
        get: operations["get_screen"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/devices/{device_id}/screen/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Refresh Screen
         * @description Confirm and start a run that takes one picture: of the screen or, with no display, of the browser's page.
         */
        post: operations["refresh_screen"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/documents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Documents
         * @description Newest first. `named` is any part of a name.
         */
        get: operations["list_documents"];
        put?: never;
        /**
         * Add Document
         * @description The body is the file. It replaces a document of the same name. Only an admin can share one.
         */
        post: operations["add_document"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/documents/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Search Documents
         * @description A POST, so that no query ends up in a proxy's log.
         */
        post: operations["search_documents"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/documents/{document_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete Document */
        delete: operations["delete_document"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/documents/{document_id}/passages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Passages */
        get: operations["list_passages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/execution-caps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Execution Caps */
        get: operations["get_execution_caps"];
        /**
         * Set Execution Caps
         * @description Runs that a higher mode confirmed stop.
         */
        put: operations["set_execution_caps"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/extensions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Extensions */
        get: operations["list_extensions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/extensions/{extension_name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Switch Extension
         * @description Disabling one stops the runs that rely on it.
         */
        patch: operations["switch_extension"];
        trace?: never;
    };
    "/api/v1/fleets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Fleets */
        get: operations["list_fleets"];
        put?: never;
        /**
         * Propose Fleet
         * @description It lists the group's devices as they are now. Nothing starts until its mandate is agreed to.
         */
        post: operations["propose_fleet"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/fleets/{fleet_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Fleet */
        get: operations["get_fleet"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/fleets/{fleet_id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pause Fleet
         * @description Runs under way go on, and no other starts.
         */
        post: operations["pause_fleet"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/fleets/{fleet_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume Fleet */
        post: operations["resume_fleet"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/grants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Grants
         * @description The caller's, and those on the caller's devices. Admins, operators and auditors see all.
         */
        get: operations["list_grants"];
        put?: never;
        /** Give Grant */
        post: operations["give_grant"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/grants/{grant_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke Grant
         * @description Whatever was passed on from it ends too, and runs that depended on any of them stop.
         */
        delete: operations["revoke_grant"];
        options?: never;
        head?: never;
        /**
         * Narrow Grant
         * @description Whatever was passed on from it ends, and runs that it no longer allows stop.
         */
        patch: operations["narrow_grant"];
        trace?: never;
    };
    "/api/v1/installation/chat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Switch Chat
         * @description For admins. Turning chat off also stops every turn, background task and run that came from a chat.
         */
        put: operations["switch_chat"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/installation/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Stop Switch */
        get: operations["get_stop_switch"];
        /**
         * Set Stop Switch
         * @description Stop every run on every device, and refuse new ones until this is undone. Stopped runs stay stopped.
         */
        put: operations["set_stop_switch"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/invitation-preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Invitation
         * @description Whom an invitation is for. This does not use it up.
         */
        post: operations["preview_invitation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Person Invitations
         * @description Those that can still be accepted.
         */
        get: operations["list_person_invitations"];
        put?: never;
        /** Invite Person */
        post: operations["invite_person"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/invitations/{invitation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Withdraw Person Invitation */
        delete: operations["withdraw_person_invitation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mandate-approvals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Mandate Approvals
         * @description Those that wait for an approver: the caller's own and, for an approver, everyone's. Or the caller's decisions.
         */
        get: operations["list_mandate_approvals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mandates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Mandates
         * @description The caller's own.
         */
        get: operations["list_mandates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mandates/{mandate_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Mandate */
        get: operations["get_mandate"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mandates/{mandate_id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Confirm Mandate
         * @description Agree to this digest. Its work starts at once, or when it is approved.
         */
        post: operations["confirm_mandate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mandates/{mandate_id}/decision": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Decide Mandate */
        post: operations["decide_mandate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mandates/{mandate_id}/withdraw": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Withdraw Mandate
         * @description For good. A step under way is asked to stop, and no other starts.
         */
        post: operations["withdraw_mandate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mcp-servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Mcp Servers */
        get: operations["list_mcp_servers"];
        put?: never;
        /**
         * Add Mcp Server
         * @description Connect, and list its tools, which all start disabled.
         */
        post: operations["add_mcp_server"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mcp-servers/{mcp_server_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove Mcp Server
         * @description Runs that still need its tools stop.
         */
        delete: operations["remove_mcp_server"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mcp-servers/{mcp_server_id}/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Refresh Mcp Server
         * @description List its tools again. Those that have changed are disabled.
         */
        post: operations["refresh_mcp_server"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mcp-servers/{mcp_server_id}/secrets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set Mcp Secrets */
        put: operations["set_mcp_secrets"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/mcp-servers/{mcp_server_id}/tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Switch Mcp Tools */
        put: operations["switch_mcp_tools"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-assignments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Model Assignments */
        get: operations["list_model_assignments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-assignments/{purpose}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Assign Models
         * @description Only admins assign `review`.
         */
        put: operations["assign_models"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-budgets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Model Budgets
         * @description Those that bind the caller, or all.
         */
        get: operations["list_model_budgets"];
        /**
         * Save Model Budget
         * @description It replaces the budget of the same scope, person and period.
         */
        put: operations["save_model_budget"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-budgets/{budget_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove Model Budget */
        delete: operations["remove_model_budget"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Model Calls
         * @description The caller's own, newest first. `before` is the last id of the previous page.
         */
        get: operations["list_model_calls"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-providers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Model Providers */
        get: operations["list_model_providers"];
        /**
         * Allow Model Provider
         * @description Add the address to the list, or change the given fields of its entry.
         */
        put: operations["allow_model_provider"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-providers/{provider_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove Model Provider
         * @description Its models can no longer be called, and everyone's consent to it ends.
         */
        delete: operations["remove_model_provider"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-providers/{provider_id}/consent": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set Model Consent */
        put: operations["set_model_consent"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/model-usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Model Usage
         * @description With `everyone`, all personal models are one series, `personal`, and their cost is left out.
         */
        get: operations["get_model_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Models
         * @description The shared ones, and the caller's own.
         */
        get: operations["list_models"];
        put?: never;
        /**
         * Add Model
         * @description It takes the main job if no model has it. The caller consents to text, unless they have declined before.
         */
        post: operations["add_model"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/models/{model_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Model
         * @description Jobs and conversations that chose it fail until another is chosen.
         */
        delete: operations["delete_model"];
        options?: never;
        head?: never;
        /** Change Model */
        patch: operations["change_model"];
        trace?: never;
    };
    "/api/v1/models/{model_id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Test Model
         * @description Make a few small calls, and set the model's traits by the `findings`.
         */
        post: operations["test_model"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/notes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Notes
         * @description Newest first.
         */
        get: operations["list_notes"];
        put?: never;
        /** Save Note */
        post: operations["save_note"];
        /** Delete All Notes */
        delete: operations["delete_all_notes"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/notes/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Search Notes */
        post: operations["search_notes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/notes/{note_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete Note */
        delete: operations["delete_note"];
        options?: never;
        head?: never;
        /** Change Note */
        patch: operations["change_note"];
        trace?: never;
    };
    "/api/v1/oversight/mandates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Oversee Mandates
         * @description Everyone's that were confirmed and have not ended, newest first. For admins, operators and auditors.
         */
        get: operations["oversee_mandates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/oversight/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Oversee Runs
         * @description Everyone's runs, newest first and without their content. For admins, operators and auditors.
         *
         *     `words` are looked for in the requester, the device, the present capability and the error's code.
         */
        get: operations["oversee_runs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/oversight/runs/{run_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Any Run
         * @description For admins and operators. Its requester is told who stopped it.
         */
        post: operations["cancel_any_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/people": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List People */
        get: operations["list_people"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/people/{user_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change Person
         * @description Runs that needed what is taken away are stopped. Disabling also ends every sign-in and token, for good.
         */
        patch: operations["change_person"];
        trace?: never;
    };
    "/api/v1/plan-files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Plan File
         * @description Turn a plan file into a draft to propose. Its steps' values are not checked yet, and nothing is stored.
         */
        post: operations["read_plan_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/plans": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Propose Plan
         * @description Check a plan and store it. Nothing runs until it is confirmed.
         */
        post: operations["propose_plan"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/plans/{plan_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Plan */
        get: operations["get_plan"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/plans/{plan_id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Confirm Plan
         * @description Agree to this digest and start its run. Confirming again returns the same run.
         */
        post: operations["confirm_plan"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/plans/{plan_id}/dismiss": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Dismiss Plan
         * @description Deny it. The assistant that proposed it receives the note.
         */
        post: operations["dismiss_plan"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/plans/{plan_id}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Revise Plan
         * @description Make the next version. The old one's confirmation and approval are void, and its run stops.
         */
        post: operations["revise_plan"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Policy */
        get: operations["get_policy"];
        /**
         * Save Policy
         * @description Replace all rules. Runs that they no longer allow stop.
         */
        put: operations["save_policy"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/policy/explanation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explain Decision
         * @description Whether a person could use a capability on a device, check by check. Nothing changes.
         */
        post: operations["explain_decision"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/profiles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Profiles */
        get: operations["list_profiles"];
        put?: never;
        /** Add Profile */
        post: operations["add_profile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/profiles/{profile_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Save Profile
         * @description Runs that need a tool that it no longer has stop.
         */
        put: operations["save_profile"];
        post?: never;
        /**
         * Delete Profile
         * @description Its conversations have no tools until they choose another. The default is reset instead.
         */
        delete: operations["delete_profile"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/providers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Providers
         * @description The server, and the devices and MCP servers that the caller may use.
         */
        get: operations["list_providers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/providers/selection": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Select Provider
         * @description The one live device for a plan with these capabilities. Nothing changes.
         */
        post: operations["select_provider"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/qr-codes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Draw Qr Code */
        post: operations["draw_qr_code"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/reach": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Reach */
        get: operations["get_reach"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Restore
         * @description The present epoch, and what its restore interrupted.
         */
        get: operations["get_restore"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/restore/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Review Restore
         * @description Let work start again. Nothing that was ended or paused goes on by itself.
         */
        post: operations["review_restore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/retention": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Retention
         * @description Anyone may know how long their data is kept.
         */
        get: operations["get_retention"];
        /**
         * Set Retention
         * @description For admins. What is older is deleted within minutes, and cannot be brought back.
         */
        put: operations["set_retention"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routine-drafts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Draft Routine
         * @description What a finished run or turn would be as a routine. Nothing is saved.
         */
        post: operations["draft_routine"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routine-files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Routine File
         * @description The body is YAML or JSON. It is checked, and not saved.
         */
        post: operations["read_routine_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routine-schema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Routine Schema
         * @description The JSON Schema of a routine's file. Editors fetch it without signing in, so it names no MCP tool.
         */
        get: operations["get_routine_schema"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Routines
         * @description The caller's own, and those shared with their role.
         */
        get: operations["list_routines"];
        put?: never;
        /** Create Routine */
        post: operations["create_routine"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routines/{routine_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Routine
         * @description Only its owner can read its earlier versions.
         */
        get: operations["get_routine"];
        /**
         * Save Routine
         * @description Makes the next version, if anything has changed.
         */
        put: operations["save_routine"];
        post?: never;
        /**
         * Delete Routine
         * @description Its tables, schedules and fleets stop.
         */
        delete: operations["delete_routine"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routines/{routine_id}/dry-runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Dry Run Routine
         * @description Propose a plan that looks for the first screen's targets and sends no input.
         */
        post: operations["dry_run_routine"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routines/{routine_id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export Routine */
        get: operations["export_routine"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routines/{routine_id}/forget-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Forget Table Keys
         * @description So that a later table enters them again.
         */
        post: operations["forget_table_keys"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routines/{routine_id}/plans": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Propose Routine
         * @description Fill in the inputs. Nothing runs until the plan is confirmed.
         */
        post: operations["propose_routine"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/routines/{routine_id}/sharing": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Share Routine */
        put: operations["share_routine"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Runs
         * @description Newest first. `words` are looked for in a plan's title, its capabilities and the text of its parameters.
         */
        get: operations["list_runs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Run
         * @description The whole run, or what happened after a cursor. With `wait`, hold the answer until something has.
         */
        get: operations["get_run"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Run
         * @description No further step starts. A step under way is `cancel_requested` until its device answers.
         */
        post: operations["cancel_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/continuation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Plan The Rest
         * @description Propose, as the plan's next version, the steps of an ended run that have not succeeded.
         */
        post: operations["plan_the_rest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/repair": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Propose Repair
         * @description Ask the model. Nothing is saved, in any execution mode.
         */
        post: operations["propose_repair"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run_id}/repair-look": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Look For Repair
         * @description For a routine's run that missed a window or control: propose a plan that reads what is there now.
         */
        post: operations["look_for_repair"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schedule-previews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Schedule
         * @description How these times are understood. It stores nothing.
         */
        post: operations["preview_schedule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schedules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Schedules */
        get: operations["list_schedules"];
        put?: never;
        /**
         * Propose Schedule
         * @description Nothing fires until its mandate is confirmed and, where needed, approved.
         */
        post: operations["propose_schedule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schedules/{schedule_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Schedule */
        get: operations["get_schedule"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schedules/{schedule_id}/firings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Firings
         * @description Newest first.
         */
        get: operations["list_firings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schedules/{schedule_id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pause Schedule
         * @description A run under way goes on.
         */
        post: operations["pause_schedule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schedules/{schedule_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resume Schedule
         * @description What fell due during the pause is not made up for.
         */
        post: operations["resume_schedule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/scripts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Scripts
         * @description Newest first, with those that the caller's assistant wrote.
         */
        get: operations["list_scripts"];
        put?: never;
        /**
         * Start Script
         * @description Each of its calls becomes a plan. One that needs the caller's word waits as a card, to be confirmed as usual.
         */
        post: operations["start_script"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/scripts/{script_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Script
         * @description With `wait`, hold the answer until its cursor is past `after`.
         */
        get: operations["get_script"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/scripts/{script_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Script
         * @description Its cards end, and its calls under way are asked to stop. It is `stopping` until they have.
         */
        post: operations["cancel_script"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/secrets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Secrets */
        get: operations["list_secrets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/secrets/{secret_name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Save Secret */
        put: operations["save_secret"];
        post?: never;
        /**
         * Delete Secret
         * @description Runs that still need it stop.
         */
        delete: operations["delete_secret"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Session */
        get: operations["get_session"];
        put?: never;
        /**
         * Sign In
         * @description Trade a one-time sign-in link for a cookie.
         */
        post: operations["sign_in"];
        /**
         * Sign Out
         * @description End the cookie or token that this request came with. Ending a token stops the runs that it confirmed.
         */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session/command-line": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign In Command Line
         * @description Trade a password for a token that lasts as long as a browser's sign-in.
         */
        post: operations["sign_in_command_line"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session/invitation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Accept Invitation
         * @description Make the invited account with a password, and sign in to it.
         */
        post: operations["accept_invitation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign In With Password */
        post: operations["sign_in_with_password"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/shares": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Shares
         * @description Those that the caller gave or was given.
         */
        get: operations["list_shares"];
        put?: never;
        /**
         * Give Share
         * @description The reader can read it through the usual routes, and change nothing.
         */
        post: operations["give_share"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/shares/{share_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End Share */
        delete: operations["end_share"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sign-in-links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create Sign In Link
         * @description For one's own account, from the console or with the token that `surehand up` keeps.
         */
        post: operations["create_sign_in_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sign-in-options": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Sign In Options */
        get: operations["get_sign_in_options"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/skills": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Skills */
        get: operations["list_skills"];
        put?: never;
        /**
         * Add Skill
         * @description It replaces a skill of the same name. Only an admin can share one.
         */
        post: operations["add_skill"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/skills/{skill_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Skill */
        get: operations["get_skill"];
        put?: never;
        post?: never;
        /** Remove Skill */
        delete: operations["remove_skill"];
        options?: never;
        head?: never;
        /** Switch Skill */
        patch: operations["switch_skill"];
        trace?: never;
    };
    "/api/v1/sso/callback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Finish Sso
         * @description Where the provider sends the browser back to.
         */
        get: operations["finish_sso"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sso/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start Sso */
        post: operations["start_sso"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tables */
        get: operations["list_tables"];
        put?: never;
        /** Propose Table */
        post: operations["propose_table"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Preview Table */
        post: operations["preview_table"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables/{table_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Table */
        get: operations["get_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables/{table_id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pause Table
         * @description After the row under way.
         */
        post: operations["pause_table"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables/{table_id}/planned-rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Planned Rows
         * @description What is agreed to. Approvers can read it too.
         */
        get: operations["list_planned_rows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables/{table_id}/rest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Propose Rest Of Table
         * @description A new table, to be confirmed, of the rows that a stopped one never began.
         */
        post: operations["propose_rest_of_table"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables/{table_id}/results": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Table Results */
        get: operations["download_table_results"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables/{table_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume Table */
        post: operations["resume_table"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tables/{table_id}/rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Table Rows */
        get: operations["list_table_rows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tasks/{task_id}/artifacts/{artifact_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Artifact */
        get: operations["get_artifact"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tasks/{task_id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resolve Task
         * @description Say whether a step with an unknown outcome happened, and how you know.
         */
        post: operations["resolve_task"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/terminal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Terminal Rules */
        get: operations["get_terminal_rules"];
        /**
         * Save Terminal Rules
         * @description Runs and sessions that they no longer allow stop.
         */
        put: operations["save_terminal_rules"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/terminal/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Command
         * @description It runs nothing.
         */
        post: operations["check_command"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tokens */
        get: operations["list_tokens"];
        put?: never;
        /**
         * Create Token
         * @description A token that is made with a token ends no later than that one, and is revoked with it.
         */
        post: operations["create_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens/{token_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke Token
         * @description Also stops the runs that it confirmed.
         */
        delete: operations["revoke_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/turns/{turn_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Turn */
        get: operations["get_turn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/turns/{turn_id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Stop Turn
         * @description Its waiting cards end, and a running step is asked to stop. This also cancels a background task.
         */
        post: operations["stop_turn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/unknown-outcomes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Unknown Outcomes
         * @description The caller's and, for admins and operators, everyone's.
         */
        get: operations["list_unknown_outcomes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Webhooks */
        get: operations["list_webhooks"];
        put?: never;
        /** Add Webhook */
        post: operations["add_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{webhook_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove Webhook */
        delete: operations["remove_webhook"];
        options?: never;
        head?: never;
        /** Change Webhook */
        patch: operations["change_webhook"];
        trace?: never;
    };
    "/api/v1/webhooks/{webhook_id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Test Webhook
         * @description Send a test now, and say how it went.
         */
        post: operations["test_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspace": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Workspace */
        get: operations["list_workspace"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspace/files/{file_path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Workspace File */
        get: operations["download_workspace_file"];
        /**
         * Upload Workspace File
         * @description The body is the file itself.
         */
        put: operations["upload_workspace_file"];
        post?: never;
        /** Delete Workspace File */
        delete: operations["delete_workspace_file"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Health
         * @description 200 once a plan can run, and 503 otherwise. A signed-in caller also gets the state of their devices.
         */
        get: operations["get_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** AcceptInvitationInput */
        AcceptInvitationInput: {
            /** Password */
            password: string;
            /**
             * Secret
             * @description What follows `#` in an invitation's link.
             */
            secret: string;
        };
        /**
         * Act
         * @description A step for which a device's journal holds an intent.
         */
        Act: {
            /**
             * Ago S
             * @description Since its claim. An age needs no agreement between clocks.
             */
            ago_s: number;
            /**
             * Task Id
             * Format: uuid
             */
            task_id: string;
        };
        /** ActsInput */
        ActsInput: {
            /**
             * Acts
             * @description The newest first.
             */
            acts: components["schemas"]["Act"][];
            /**
             * Whole
             * @description Otherwise it is only the newest.
             */
            whole: boolean;
        };
        /** ActsReceipt */
        ActsReceipt: {
            /** Wants Whole */
            wants_whole: boolean;
        };
        /** AddModelInput */
        AddModelInput: {
            /** Api Key */
            api_key?: string | null;
            /**
             * Base Url
             * @description An allowed provider's. An admin's new address joins the list, closed to members' own models.
             */
            base_url: string;
            /**
             * Model
             * @description Its name at that address.
             */
            model: string;
            /**
             * Name
             * @description What people see. Default: `model`.
             */
            name?: string | null;
            /**
             * Shared
             * @description For everyone. Only admins add these.
             * @default false
             */
            shared?: boolean;
            /**
             * @default {
             *       "ask_usage": true,
             *       "context_tokens": 32768,
             *       "coordinates": "pixels",
             *       "image_tokens": 4000,
             *       "images": false,
             *       "limit_field": "max_tokens",
             *       "options": {},
             *       "output": "json_object",
             *       "output_tokens": 4096,
             *       "reply_chars": 64000
             *     }
             */
            traits?: components["schemas"]["ModelTraits-Input"];
        };
        /** AddWebhookInput */
        AddWebhookInput: {
            format: components["schemas"]["WebhookFormat"];
            /**
             * Kinds
             * @default [
             *       "approval_waiting",
             *       "run_failed",
             *       "outcome_unknown",
             *       "schedule_expiring"
             *     ]
             */
            kinds?: components["schemas"]["NoticeKind"][];
            /**
             * Language
             * @default en
             * @enum {string}
             */
            language?: "en" | "zh";
            /** Name */
            name: string;
            /**
             * Signing Key
             * @description For DingTalk only: the robot's `SEC...` key. Never shown again.
             */
            signing_key?: string | null;
            /**
             * Url
             * @description Never shown again.
             */
            url: string;
        };
        /**
         * AgentPlan
         * @description A plan that waits for its owner. The agent receives what its steps read.
         */
        AgentPlan: {
            /**
             * Agent
             * @description The name that the owner gave to the agent's token.
             */
            agent: string;
            plan: components["schemas"]["PlanView"];
            /**
             * Token Id
             * Format: uuid
             */
            token_id: string;
        };
        /** Amounts */
        Amounts: {
            /**
             * Calls
             * @default 0
             */
            calls: number;
            /**
             * Charged Tokens
             * @description The counts above, and the whole reservation of each call that has none.
             * @default 0
             */
            charged_tokens: number;
            /**
             * Cost
             * @default 0
             */
            cost: number;
            /**
             * Failed
             * @default 0
             */
            failed: number;
            /**
             * Failed Over
             * @default 0
             */
            failed_over: number;
            /**
             * Input Tokens
             * @default 0
             */
            input_tokens: number;
            /**
             * Output Tokens
             * @default 0
             */
            output_tokens: number;
        };
        /**
         * AnsweredBy
         * @description Which model answered, to be shown beside its words.
         */
        AnsweredBy: {
            /**
             * Instead Of
             * @description The models that failed first, and how.
             */
            instead_of: components["schemas"]["FailedOver"][];
            /**
             * Model Id
             * Format: uuid
             */
            model_id: string;
            /** Name */
            name: string;
            /** Provider */
            provider: string;
        };
        /**
         * ApprovalRequest
         * @description What an approver is shown: the plan, but none of the requester's chat or outputs.
         */
        ApprovalRequest: {
            approval: components["schemas"]["ApprovalView"];
            plan: components["schemas"]["PlanView"];
        };
        /**
         * ApprovalState
         * @enum {string}
         */
        ApprovalState: "open" | "granted" | "rejected" | "closed";
        /** ApprovalView */
        ApprovalView: {
            /** Decided At */
            decided_at: string | null;
            /** Decided By */
            decided_by: string | null;
            decider: components["schemas"]["Decider"];
            /** Digest */
            digest: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Note */
            note: string;
            /**
             * Reason
             * @description What the requester gave as the reason.
             */
            reason: string;
            /** @description Why the caller may not decide it, if so. */
            refusal: components["schemas"]["Failure"] | null;
            /** Requested By */
            requested_by: string;
            /**
             * Run Id
             * Format: uuid
             */
            run_id: string;
            /** Self Approved */
            self_approved: boolean;
            /** @description For a value: the step as it will run. */
            sentence: components["schemas"]["Sentence"] | null;
            state: components["schemas"]["ApprovalState"];
            /** Step Index */
            step_index: number;
            subject: components["schemas"]["Subject"];
        };
        /** ArtifactName */
        ArtifactName: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Media Type */
            media_type: string;
            /** Name */
            name: string;
        };
        /** AssignInput */
        AssignInput: {
            /**
             * Models
             * @description The model for the job, then those to fail over to, in order. Empty takes the assignment away.
             */
            models: string[];
            /**
             * Shared
             * @description For everyone who has not chosen their own.
             * @default false
             */
            shared?: boolean;
        };
        /** AssignmentView */
        AssignmentView: {
            /**
             * Model Id
             * @description What would answer the caller now.
             */
            model_id: string | null;
            /** @description Why nothing would. */
            obstacle: components["schemas"]["Failure"] | null;
            /** Personal */
            personal: string[];
            purpose: components["schemas"]["Purpose"];
            /** Shared */
            shared: string[];
        };
        /** AuditEntryView */
        AuditEntryView: {
            /** Action */
            action: string;
            /**
             * Actor Id
             * @description None for the server itself.
             */
            actor_id: string | null;
            /** Actor Name */
            actor_name: string | null;
            /**
             * At
             * Format: date-time
             */
            at: string;
            /**
             * Fact Names
             * @description For each fact that is the id of a person or device, the present name.
             */
            fact_names: {
                [key: string]: string;
            };
            /** Facts */
            facts: {
                [key: string]: string;
            };
            /** Position */
            position: number;
            /** Subject Id */
            subject_id: string | null;
            /** Subject Name */
            subject_name: string | null;
        };
        /** AuditPage */
        AuditPage: {
            /**
             * Entries
             * @description Newest first.
             */
            entries: components["schemas"]["AuditEntryView"][];
            /** Next */
            next: number | null;
        };
        /** AuditVerdict */
        AuditVerdict: {
            /** Entries */
            entries: number;
            /** @description The first one. */
            fault: components["schemas"]["ChainFault"] | null;
            /**
             * Head
             * @description Keep it somewhere else for the next verification. None if there is a fault.
             */
            head: string | null;
        };
        /**
         * Author
         * @enum {string}
         */
        Author: "user" | "model" | "command";
        /**
         * Bound
         * @description What a parameter may be. Each item of a list is judged alone.
         */
        "Bound-Input": {
            /** Max Length */
            max_length?: number | null;
            /** One Of */
            one_of?: (string | boolean | number)[] | null;
            /**
             * Pattern
             * @description A regular expression that the whole value must match.
             */
            pattern?: string | null;
        };
        /**
         * Bound
         * @description What a parameter may be. Each item of a list is judged alone.
         */
        "Bound-Output": {
            /** Max Length */
            max_length: number | null;
            /** One Of */
            one_of: (string | boolean | number)[] | null;
            /**
             * Pattern
             * @description A regular expression that the whole value must match.
             */
            pattern: string | null;
        };
        /** BudgetInput */
        BudgetInput: {
            /**
             * Cost
             * @description Of shared models, by their prices.
             */
            cost?: number | null;
            /** @default month */
            period?: components["schemas"]["Period"];
            scope: components["schemas"]["BudgetScope"];
            /** Tokens */
            tokens?: number | null;
            /** User Id */
            user_id?: string | null;
        };
        /**
         * BudgetScope
         * @enum {string}
         */
        BudgetScope: "installation" | "each_person" | "person";
        /** BudgetView */
        BudgetView: {
            /**
             * Cost
             * @description Of shared models, by their prices.
             */
            cost: number | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** @default month */
            period: components["schemas"]["Period"];
            /**
             * Renews At
             * Format: date-time
             */
            renews_at: string;
            scope: components["schemas"]["BudgetScope"];
            /** Spent Cost */
            spent_cost: number;
            /**
             * Spent Tokens
             * @description With calls under way. For `each_person`: the caller's, or in the list of all budgets the highest.
             */
            spent_tokens: number;
            /** Tokens */
            tokens: number | null;
            /** User Id */
            user_id: string | null;
            /** User Name */
            user_name: string | null;
        };
        /**
         * Bundle
         * @description Python, the worker and all that it needs, in one archive.
         */
        Bundle: {
            /**
             * Build
             * @description Differs whenever the contents do.
             */
            build: string;
            /** Sha256 */
            sha256: string;
            /** Size */
            size: number;
            system: components["schemas"]["System"];
        };
        /** CallView */
        CallView: {
            /**
             * At
             * Format: date-time
             */
            at: string;
            /** Charged Tokens */
            charged_tokens: number;
            /** Conversation Id */
            conversation_id: string | null;
            /**
             * Cost
             * @description None if the model has no prices.
             */
            cost: number | null;
            /** Error Code */
            error_code: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Images */
            images: number;
            /** Input Tokens */
            input_tokens: number | null;
            /**
             * Instead Of
             * @description The failed call that this one took over from.
             */
            instead_of: string | null;
            /** Job Id */
            job_id: string | null;
            /** Model */
            model: string;
            /**
             * Output Tokens
             * @description None if the provider did not say.
             */
            output_tokens: number | null;
            /** Provider */
            provider: string;
            /** @description None for a connection test. */
            purpose: components["schemas"]["Purpose"] | null;
            /** Seconds */
            seconds: number | null;
            /**
             * State
             * @enum {string}
             */
            state: "running" | "answered" | "failed" | "abandoned";
        };
        /** CapabilityProvider */
        CapabilityProvider: {
            /**
             * Capabilities
             * @description Those that the caller may use now.
             */
            capabilities: string[];
            /**
             * Host Id
             * Format: uuid
             * @description The device for which to plan: itself, or where the MCP server is reached from.
             */
            host_id: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "server" | "device" | "mcp";
            /**
             * Lease Until
             * @description When it stops being live unless its device reports again. The server needs no lease.
             */
            lease_until: string | null;
            /** Live */
            live: boolean;
            /** Name */
            name: string;
        };
        /** CapabilityView */
        CapabilityView: {
            /** Acts */
            acts: boolean;
            /** Id */
            id: string;
            /** Output Schema */
            output_schema: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /** Params Schema */
            params_schema: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Phrases
             * @description What can be typed as a command, with `{slots}` for values.
             */
            phrases: components["schemas"]["Text"][];
            /** @description None if it depends on the parameters. */
            risk: components["schemas"]["Risk"] | null;
            summary: components["schemas"]["Text"];
            /** Version */
            version: number;
        };
        /** CardView */
        CardView: {
            /**
             * Denial Note
             * @description Set, even if empty, once the person has denied it.
             */
            denial_note: string | null;
            /**
             * Reasons
             * @description Why the person is asked. Empty if they were not.
             */
            reasons: components["schemas"]["Text"][];
            review: components["schemas"]["Review"] | null;
            /**
             * Sends Astray
             * @description After untrusted content, it sends data somewhere unnamed. Only a person who has read it should confirm it.
             * @default false
             */
            sends_astray: boolean;
            /**
             * Turn Capabilities
             * @description What "allow for this turn" would cover. Empty if that is not on offer.
             */
            turn_capabilities: string[];
        };
        /** Cell */
        Cell: {
            device: components["schemas"]["DeviceName"];
            error: components["schemas"]["Failure"] | null;
            /** Run Id */
            run_id: string | null;
            run_status: components["schemas"]["RunStatus"] | null;
            state: components["schemas"]["CellState"];
            /**
             * Wave
             * @description 0 for the canary. None unless a run was made.
             */
            wave: number | null;
        };
        /** CellProblem */
        CellProblem: {
            cause: components["schemas"]["Text"];
            /** Column */
            column: string | null;
            /**
             * Option
             * @description The field of the request that answers it, if one does.
             */
            option: string | null;
            /** Row */
            row: number | null;
        };
        /**
         * CellState
         * @enum {string}
         */
        CellState: "queued" | "not_ready" | "running" | "succeeded" | "failed" | "unknown" | "not_run";
        /** ChainFault */
        ChainFault: {
            kind: components["schemas"]["FaultKind"];
            /** Position */
            position: number;
        };
        /**
         * ChangeDeviceInput
         * @description What is left out stays as it is.
         */
        ChangeDeviceInput: {
            /** Groups */
            groups?: string[] | null;
            /** Name */
            name?: string | null;
            /** Owner Id */
            owner_id?: string | null;
        };
        /**
         * ChangeModelInput
         * @description What is left out stays as it is, inside `traits` too.
         */
        ChangeModelInput: {
            /**
             * Api Key
             * @description Empty text removes the key.
             */
            api_key?: string | null;
            /**
             * Base Url
             * @description A stored key never follows to another address: give `api_key` with it.
             */
            base_url?: string | null;
            /** Model */
            model?: string | null;
            /** Name */
            name?: string | null;
            /**
             * Traits
             * @description Any fields of `ModelTraits`.
             */
            traits?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
        };
        /** ChangeNoteInput */
        ChangeNoteInput: {
            /** Pinned */
            pinned?: boolean | null;
            /** Text */
            text?: string | null;
        };
        /**
         * ChangePersonInput
         * @description What is left out stays as it is.
         */
        ChangePersonInput: {
            /** Disabled */
            disabled?: boolean | null;
            /** Name */
            name?: string | null;
            role?: components["schemas"]["Role"] | null;
        };
        /**
         * ChangeSettingsInput
         * @description What is left out stays as it is.
         */
        ChangeSettingsInput: {
            execution_mode?: components["schemas"]["ExecutionMode"] | null;
            mode?: components["schemas"]["ConversationMode"] | null;
            /**
             * Model Id
             * @description A model configuration. Null goes back to the one that is assigned.
             */
            model_id?: string | null;
            /** Profile Id */
            profile_id?: string | null;
            /**
             * Switches
             * @description Tools or families to switch on or off, applied in order.
             * @default {}
             */
            switches?: {
                [key: string]: boolean;
            };
        };
        /**
         * ChangeWebhookInput
         * @description What is left out stays as it is. For another address or key, add a new webhook.
         */
        ChangeWebhookInput: {
            /** Enabled */
            enabled?: boolean | null;
            /** Kinds */
            kinds?: components["schemas"]["NoticeKind"][] | null;
            /** Language */
            language?: ("en" | "zh") | null;
            /** Name */
            name?: string | null;
        };
        /** ChatSwitch */
        ChatSwitch: {
            /** Enabled */
            enabled: boolean;
        };
        ClientFrame: components["schemas"]["Subscribe"] | components["schemas"]["Unsubscribe"];
        /** Colleague */
        Colleague: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            role: components["schemas"]["Role"];
        };
        /** CommandInput */
        CommandInput: {
            /** Command */
            command: string;
            /**
             * Shell
             * @enum {string}
             */
            shell: "sh" | "cmd" | "powershell";
        };
        /** CommandLineSignInInput */
        CommandLineSignInInput: {
            /** Email */
            email: string;
            /**
             * Name
             * @description How the list of tokens shows it.
             */
            name: string;
            /** Password */
            password: string;
        };
        /** CommandLists */
        CommandLists: {
            /**
             * Allow
             * @description If there are any, every command of a line must begin as one of these does.
             * @default []
             */
            allow: string[];
            /**
             * Deny
             * @description No command of a line may have the program and, anywhere, the arguments of one of these.
             * @default []
             */
            deny: string[];
        };
        /**
         * CommandVerdict
         * @description By the block list and the admins' lists. A device's own lists can still refuse.
         */
        CommandVerdict: {
            /** Only Looks */
            only_looks: boolean;
            refusal: components["schemas"]["Failure"] | null;
        };
        /** Confines */
        Confines: {
            /** @description The admins' lists, for a terminal step. */
            commands: components["schemas"]["CommandLists"] | null;
            recipients: components["schemas"]["Recipients"] | null;
            /**
             * Rules
             * @description The first that fits decides. A place that none fits is allowed.
             * @default []
             */
            rules: components["schemas"]["PlaceRule"][];
            /**
             * Secrets
             * @description Those whose values are in the step's parameters.
             * @default []
             */
            secrets: components["schemas"]["PermittedSecret"][];
        };
        /** ConfirmInput */
        ConfirmInput: {
            /**
             * Digest
             * @description The digest as the person saw it.
             */
            digest: string;
            /**
             * Reason
             * @description Why it is wanted. Approvers see it.
             * @default
             */
            reason?: string;
        };
        /** ConfirmPlanInput */
        ConfirmPlanInput: {
            /**
             * Digest
             * @description The digest as the person saw it.
             */
            digest: string;
            /**
             * For Turn
             * @description Also allow the card's `turn_capabilities` for the rest of the turn.
             * @default false
             */
            for_turn?: boolean;
            /**
             * Reason
             * @description Why it is wanted. Approvers see it.
             * @default
             */
            reason?: string;
        };
        /**
         * ConfirmationSource
         * @enum {string}
         */
        ConfirmationSource: "console" | "token" | "free" | "turn" | "auto" | "auto_review" | "review_model" | "full" | "mandate";
        /**
         * Consent
         * @description What a person lets Surehand send to one provider.
         */
        "Consent-Input": {
            /**
             * Images
             * @description Screenshots and other images.
             * @default false
             */
            images?: boolean;
            /**
             * Text
             * @description Messages, and what the assistant reads for them: words on the screen, pages, files and results.
             * @default false
             */
            text?: boolean;
        };
        /**
         * Consent
         * @description What a person lets Surehand send to one provider.
         */
        "Consent-Output": {
            /**
             * Images
             * @description Screenshots and other images.
             * @default false
             */
            images: boolean;
            /**
             * Text
             * @description Messages, and what the assistant reads for them: words on the screen, pages, files and results.
             * @default false
             */
            text: boolean;
        };
        /** ConversationFrame */
        ConversationFrame: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "conversation";
            update: components["schemas"]["ConversationUpdate"];
        };
        /**
         * ConversationMode
         * @description How many tools a conversation has. Each includes those before it.
         * @enum {string}
         */
        ConversationMode: "minimal" | "chat" | "work";
        /**
         * ConversationUpdate
         * @description Messages as they are now. Merge them by id, and order them by position.
         */
        ConversationUpdate: {
            /** Cursor */
            cursor: number;
            /** Messages */
            messages: components["schemas"]["MessageView"][];
            /**
             * Turns
             * @description The turns of these messages. When a turn's state changes, one of its messages is sent again.
             */
            turns: components["schemas"]["TurnView"][];
            /**
             * Under Way
             * @description With the latest page only: the messages, however old, whose runs have not ended.
             * @default []
             */
            under_way: components["schemas"]["MessageView"][];
        };
        /** ConversationView */
        ConversationView: {
            found: components["schemas"]["Found"] | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Title */
            title: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /** CreateTokenInput */
        CreateTokenInput: {
            /**
             * Expires At
             * @description Default: after `limits.token_days`. At most `limits.token_max_days` away.
             */
            expires_at?: string | null;
            /** Name */
            name: string;
            /**
             * Scopes
             * @default [
             *       "run"
             *     ]
             */
            scopes?: components["schemas"]["Scope"][];
        };
        /** DecideInput */
        DecideInput: {
            /** Approve */
            approve: boolean;
            /**
             * Digest
             * @description The approval's digest as the person saw it.
             */
            digest: string;
            /**
             * Note
             * @default
             */
            note?: string;
        };
        /**
         * Decider
         * @enum {string}
         */
        Decider: "requester" | "approver";
        /**
         * DeliveryState
         * @enum {string}
         */
        DeliveryState: "pending" | "sent" | "failed" | "dropped";
        /** DeliveryView */
        DeliveryView: {
            /**
             * Attempted At
             * Format: date-time
             */
            attempted_at: string;
            /** Attempts */
            attempts: number;
            /**
             * Problem
             * @description Such as `HTTP_404`, `ERRCODE_310000`, `SMTP_550`, `TIMEOUT`, `UNREACHABLE` or `KEY_LOST`.
             */
            problem: string | null;
            /** Retry At */
            retry_at: string | null;
            state: components["schemas"]["DeliveryState"];
        };
        /**
         * DeskEvent
         * @description For the audit trail, so ids and codes only.
         */
        DeskEvent: {
            /**
             * At
             * Format: date-time
             */
            at: string;
            /** Code */
            code: string;
            /** Hours */
            hours?: number | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "granted" | "grant_ended" | "confirmed" | "refused" | "paused" | "resumed" | "stopped";
            /** Requester Id */
            requester_id?: string | null;
            /** Run Id */
            run_id?: string | null;
            /** Shutdown */
            shutdown?: boolean | null;
            /** Step */
            step?: number | null;
        };
        /** DeskEventsInput */
        DeskEventsInput: {
            /** Events */
            events: components["schemas"]["DeskEvent"][];
            /**
             * Replayed
             * @description Some may have arrived before.
             */
            replayed: boolean;
        };
        /** DeskState */
        "DeskState-Input": {
            /** @description What ended the last grant, until there is another. */
            ended_by?: components["schemas"]["GrantEnd"] | null;
            /** @default none */
            grant?: components["schemas"]["GrantMode"];
            /**
             * Holder
             * @description Whose the grant is. None for a standing grant, and for one that the owner gave ahead.
             */
            holder?: string | null;
            /**
             * May Shut Down
             * @default false
             */
            may_shut_down?: boolean;
            /** @description Why a desktop step would be refused now, such as a locked screen. An online device need not be ready. */
            not_ready?: components["schemas"]["Failure"] | null;
            /**
             * Paused
             * @default false
             */
            paused?: boolean;
            /**
             * Until
             * @description When a watchdog grant ends.
             */
            until?: string | null;
        };
        /** DeskState */
        "DeskState-Output": {
            /** @description What ended the last grant, until there is another. */
            ended_by: components["schemas"]["GrantEnd"] | null;
            /** @default none */
            grant: components["schemas"]["GrantMode"];
            /**
             * Holder
             * @description Whose the grant is. None for a standing grant, and for one that the owner gave ahead.
             */
            holder: string | null;
            /**
             * May Shut Down
             * @default false
             */
            may_shut_down: boolean;
            /** @description Why a desktop step would be refused now, such as a locked screen. An online device need not be ready. */
            not_ready: components["schemas"]["Failure"] | null;
            /**
             * Paused
             * @default false
             */
            paused: boolean;
            /**
             * Until
             * @description When a watchdog grant ends.
             */
            until: string | null;
        };
        /**
         * DeskWait
         * @description What a step waits for from the person at the desk.
         * @enum {string}
         */
        DeskWait: "grant" | "confirmation" | "pause" | "handover";
        /** Detail */
        Detail: {
            /** Name */
            name: string;
            /** Value */
            value: string;
        };
        /** DeviceMcpInput */
        DeviceMcpInput: {
            /** Servers */
            servers: {
                [key: string]: components["schemas"]["DeviceMcpServer"];
            };
        };
        /** DeviceMcpServer */
        DeviceMcpServer: {
            /**
             * Tools
             * @default []
             */
            tools?: components["schemas"]["McpTool"][];
            trouble?: components["schemas"]["Failure"] | null;
        };
        /** DeviceName */
        DeviceName: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
        };
        /** DeviceView */
        DeviceView: {
            /**
             * Capabilities
             * @description The ids of what it offers, if it alone was asked for.
             */
            capabilities: string[] | null;
            /** @description As the device last reported it. None while it is offline. */
            desk: components["schemas"]["DeskState-Output"] | null;
            /** Groups */
            groups: string[];
            /**
             * Has Display
             * @description Without one, its browser runs headless and desktop steps fail.
             */
            has_display: boolean;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Last Seen At */
            last_seen_at: string | null;
            /** Name */
            name: string;
            /** Online */
            online: boolean;
            /**
             * Owner Id
             * Format: uuid
             */
            owner_id: string;
            /** Owner Name */
            owner_name: string;
            /** Platform */
            platform: string;
            /** Unattended */
            unattended: boolean;
            /**
             * Usable
             * @description The caller owns it, or has a grant on it.
             */
            usable: boolean;
        };
        /** DismissPlanInput */
        DismissPlanInput: {
            /**
             * Note
             * @description The model that proposed the plan receives it.
             * @default
             */
            note?: string;
        };
        /** DocumentPage */
        DocumentPage: {
            /** Documents */
            documents: components["schemas"]["DocumentView"][];
            /** Total */
            total: number;
        };
        /** DocumentView */
        DocumentView: {
            /**
             * Added At
             * Format: date-time
             */
            added_at: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            /** Passages */
            passages: number;
            /**
             * Scanned Pages
             * @description Pages that are only a picture, and so cannot be searched.
             */
            scanned_pages: number;
            /**
             * Shared
             * @description Everyone's, and not the caller's alone.
             */
            shared: boolean;
            /**
             * Size
             * @description Bytes of the file that was uploaded. Only its text is kept.
             */
            size: number;
        };
        /**
         * DraftRoutineInput
         * @description With neither a run nor a turn: the caller's latest work.
         */
        DraftRoutineInput: {
            /**
             * Inputs
             * @description By a value's number, the name of its input, or null to enter that same value every time.
             * @default {}
             */
            inputs?: {
                [key: string]: string | null;
            };
            /**
             * Keep
             * @description By a step's number, whether to keep it.
             * @default {}
             */
            keep?: {
                [key: string]: boolean;
            };
            /** Name */
            name?: string | null;
            /** Run Id */
            run_id?: string | null;
            /**
             * Turn Id
             * @description A work turn, with the calls of its scripts.
             */
            turn_id?: string | null;
        };
        /** DraftedStep */
        DraftedStep: {
            /** Kept */
            kept: boolean;
            /**
             * Number
             * @description Among all the steps that were tried, from 1.
             */
            number: number;
            /** @description Why it cannot be saved. Leave it out, or do the work again another way. */
            obstacle: components["schemas"]["Text"] | null;
            sentence: components["schemas"]["Sentence"];
            /**
             * Succeeded
             * @description Only then can it be kept.
             */
            succeeded: boolean;
            warning: components["schemas"]["Text"] | null;
        };
        /** DraftedValue */
        DraftedValue: {
            /**
             * From Screen
             * @description It seems to have been copied from what a step showed, so it may differ next time.
             */
            from_screen: boolean;
            /**
             * Input
             * @description The name of the input that it became. Without one, it is entered every time.
             */
            input: string | null;
            /** Label */
            label: string;
            /** Number */
            number: number;
            /** Suggested Name */
            suggested_name: string;
            type: components["schemas"]["InputType"];
            /** Value */
            value: string;
        };
        /** DryRun */
        DryRun: {
            /** @description Confirm it as any other. None if no step can be tried without doing something. */
            plan: components["schemas"]["PlanView"] | null;
            /**
             * Unchecked
             * @description The steps of which that plan proves nothing, or not everything.
             */
            unchecked: components["schemas"]["Unchecked"][];
        };
        /** DryRunInput */
        DryRunInput: {
            /**
             * Device Id
             * Format: uuid
             */
            device_id: string;
            /**
             * Id
             * @description Of the plan. Chosen by the caller, so that sending the request again makes no second one.
             */
            id?: string | null;
            /**
             * Inputs
             * @default {}
             */
            inputs?: {
                [key: string]: string | boolean | number;
            };
            /**
             * Open First
             * @description Really open the page or program that the routine starts with, so that its first screen can be checked.
             * @default false
             */
            open_first?: boolean;
            /**
             * Version
             * @description Default: the latest.
             */
            version?: number | null;
        };
        /** EarlierStep */
        EarlierStep: {
            effect: components["schemas"]["Effect"];
            /**
             * May Have Happened
             * @description It did not succeed, and the device never said that nothing was sent.
             */
            may_have_happened: boolean;
            /**
             * Run Id
             * Format: uuid
             */
            run_id: string;
            sentence: components["schemas"]["Sentence"];
            state: components["schemas"]["TaskState"];
            /** Version */
            version: number;
        };
        /**
         * Effect
         * @description What a task did to the world. Only `none` may ever run again without a person.
         * @enum {string}
         */
        Effect: "none" | "sent" | "verified" | "unknown";
        /** EmailChoices */
        EmailChoices: {
            /** Kinds */
            kinds: components["schemas"]["NoticeKind"][];
            /**
             * Language
             * @default en
             * @enum {string}
             */
            language?: "en" | "zh";
        };
        /** EmailNotices */
        EmailNotices: {
            /**
             * Available
             * @description The server has SMTP settings, and the account has an email address.
             */
            available: boolean;
            /** Kinds */
            kinds: components["schemas"]["NoticeKind"][];
            /**
             * Language
             * @default en
             * @enum {string}
             */
            language: "en" | "zh";
            last_delivery: components["schemas"]["DeliveryView"] | null;
        };
        /** EnrolInput */
        EnrolInput: {
            /**
             * Computer
             * @description With a group code, the device is named after it.
             * @default
             */
            computer?: string;
            /** Secret */
            secret: string;
            /** Unattended */
            unattended: boolean;
        };
        /** Enrolment */
        Enrolment: {
            /** Credential */
            credential: string;
            /**
             * Device Id
             * Format: uuid
             */
            device_id: string;
            /** Name */
            name: string;
            /**
             * Owner Id
             * @description Who invited this very machine. None with a group code, whose issuer is not the person at the desk.
             */
            owner_id: string | null;
        };
        /** EpochView */
        EpochView: {
            /** Awaits Review */
            awaits_review: boolean;
            /**
             * Epoch
             * @description 0 if the installation was never restored.
             */
            epoch: number;
            restore: components["schemas"]["RestoreDetails"] | null;
        };
        /** ErrorBody */
        ErrorBody: {
            /** Code */
            code: string;
            /** Correlation Id */
            correlation_id: string;
            /** Details */
            details: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Message
             * @description Says what to do next, in the language of `Accept-Language`.
             */
            message: string;
        };
        /** ErrorResponse */
        ErrorResponse: {
            error: components["schemas"]["ErrorBody"];
        };
        /**
         * Evidence
         * @description Where a task's result came from.
         * @enum {string}
         */
        Evidence: "device" | "journal" | "person";
        /** ExecutionCaps */
        ExecutionCaps: {
            /**
             * Caps
             * @description The highest execution mode of each role. When saving, a role that is left out keeps its own.
             */
            caps: {
                [key: string]: components["schemas"]["ExecutionMode"];
            };
        };
        /**
         * ExecutionMode
         * @description The user's standing confirmation for one conversation.
         * @enum {string}
         */
        ExecutionMode: "manual" | "auto" | "auto_review" | "full";
        /** ExplainInput */
        ExplainInput: {
            /** Capability */
            capability: string;
            /**
             * Device Id
             * Format: uuid
             */
            device_id: string;
            /**
             * Params
             * @description To have the limits on parameters judged too.
             */
            params?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /** Program */
            program?: string | null;
            /**
             * Site
             * @description A host or a whole address.
             */
            site?: string | null;
            /**
             * User Id
             * @description Default: the caller.
             */
            user_id?: string | null;
        };
        /** Explanation */
        Explanation: {
            /** @description The strictest of the findings. The desk can still refuse. */
            effect: components["schemas"]["RuleEffect"];
            /** Findings */
            findings: components["schemas"]["Finding"][];
        };
        /** ExtendedPulse */
        ExtendedPulse: {
            /**
             * Extended S
             * @description In all. The device counts no more of it than it has waited.
             */
            extended_s: number;
            /** Stop */
            stop: boolean;
        };
        /** ExtensionView */
        ExtensionView: {
            /** Capabilities */
            capabilities: string[];
            /** Enabled */
            enabled: boolean;
            /**
             * Fault
             * @description Why it could not be loaded. It then adds nothing, and plans that its hooks should see are refused.
             */
            fault: string | null;
            /**
             * Hooks
             * @description The capabilities or families whose parameters it may change.
             */
            hooks: string[];
            /** Name */
            name: string;
            /** Summary */
            summary: string;
            /** Version */
            version: string;
        };
        /** FailedOver */
        FailedOver: {
            /** Code */
            code: string;
            /** Name */
            name: string;
        };
        /**
         * Failure
         * @description An error as it is stored and shown.
         */
        Failure: {
            /** Code */
            code: string;
            message: components["schemas"]["Text"];
        };
        /**
         * FaultKind
         * @enum {string}
         */
        FaultKind: "changed" | "removed" | "inserted" | "reordered" | "cut_off" | "rewritten" | "head_pruned";
        /** FileEntry */
        FileEntry: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "file" | "folder" | "link" | "other";
            /**
             * Modified
             * Format: date-time
             * @description In the time zone of the machine that has it.
             */
            modified: string;
            /**
             * Path
             * @description As another step can name it.
             */
            path: string;
            /**
             * Size
             * @description Of a file, in bytes.
             */
            size: number | null;
        };
        /** Finding */
        Finding: {
            /**
             * Check
             * @enum {string}
             */
            check: "account" | "switch" | "device" | "grant" | "offer" | "policy" | "limits" | "risk";
            effect: components["schemas"]["RuleEffect"];
            reason: components["schemas"]["Text"];
        };
        /**
         * Findings
         * @description What a connection test saw.
         */
        Findings: {
            /**
             * Ask Usage
             * @default true
             */
            ask_usage: boolean;
            /**
             * At
             * Format: date-time
             */
            at: string;
            /**
             * Enforces Schema
             * @default false
             */
            enforces_schema: boolean;
            /** @description Why the test could not finish. It then changed nothing. */
            error: components["schemas"]["Failure"] | null;
            /**
             * Images
             * @description It named the colours of a test image.
             * @default false
             */
            images: boolean;
            /**
             * Limit Field
             * @default max_tokens
             * @enum {string}
             */
            limit_field: "max_tokens" | "max_completion_tokens";
            /**
             * Outputs
             * @description The modes in which the model gave the structure that was asked for.
             */
            outputs: ("json_object" | "json_schema" | "tool" | "text")[];
            /**
             * Reports Usage
             * @default false
             */
            reports_usage: boolean;
        };
        /**
         * FiringState
         * @enum {string}
         */
        FiringState: "waiting" | "started" | "skipped" | "unknown";
        /** FiringView */
        FiringView: {
            /**
             * Due At
             * Format: date-time
             */
            due_at: string;
            /** @description Why it waits, why it was skipped, or why its run ended badly. */
            error: components["schemas"]["Failure"] | null;
            /** Run Id */
            run_id: string | null;
            run_status: components["schemas"]["RunStatus"] | null;
            state: components["schemas"]["FiringState"];
        };
        /** FleetSummary */
        FleetSummary: {
            /**
             * Canary Id
             * @description The device that goes first, alone. Default: the first that is ready.
             */
            canary_id: string | null;
            /**
             * Concurrency
             * @default 5
             */
            concurrency: number;
            /** Counts */
            counts: {
                [key: string]: number;
            };
            /**
             * Finished
             * @description It has ended, and no run of it is still under way.
             */
            finished: boolean;
            /** Group */
            group: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            mandate: components["schemas"]["MandateView"];
            /**
             * Max Failures
             * @description After more than these, no further device starts. The canary may never fail.
             * @default 0
             */
            max_failures: number;
            /** Paused */
            paused: boolean;
            /**
             * Wait S
             * @description How long it waits once only devices that are not ready are left.
             * @default 900
             */
            wait_s: number;
            /** Wave */
            wave: number;
            /**
             * Wave Size
             * @description A wave starts when the one before has ended.
             * @default 10
             */
            wave_size: number;
        };
        /** FleetView */
        FleetView: {
            /**
             * Canary Id
             * @description The device that goes first, alone. Default: the first that is ready.
             */
            canary_id: string | null;
            /** Cells */
            cells: components["schemas"]["Cell"][];
            /**
             * Concurrency
             * @default 5
             */
            concurrency: number;
            /** Counts */
            counts: {
                [key: string]: number;
            };
            /**
             * Finished
             * @description It has ended, and no run of it is still under way.
             */
            finished: boolean;
            /** Group */
            group: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Left Out
             * @description Devices of the group on which the requester may not run this routine.
             */
            left_out: components["schemas"]["LeftOut"][];
            mandate: components["schemas"]["MandateView"];
            /**
             * Max Failures
             * @description After more than these, no further device starts. The canary may never fail.
             * @default 0
             */
            max_failures: number;
            /** Paused */
            paused: boolean;
            /**
             * Wait S
             * @description How long it waits once only devices that are not ready are left.
             * @default 900
             */
            wait_s: number;
            /** Wave */
            wave: number;
            /**
             * Wave Size
             * @description A wave starts when the one before has ended.
             * @default 10
             */
            wave_size: number;
        };
        /** ForgetKeysInput */
        ForgetKeysInput: {
            /** Keys */
            keys: string[];
        };
        /** ForgottenKeys */
        ForgottenKeys: {
            /**
             * Forgotten
             * @description Not those that are unknown, still being entered, or another person's.
             */
            forgotten: string[];
        };
        /**
         * Found
         * @description The latest message that matched a search.
         */
        Found: {
            /** Excerpt */
            excerpt: string;
            /** Position */
            position: number;
        };
        /**
         * GrantEnd
         * @enum {string}
         */
        GrantEnd: "work_ended" | "released" | "idle" | "time_up" | "stopped" | "replaced" | "worker_stopped" | "no_way_to_stop";
        /** GrantInput */
        GrantInput: {
            /** Capabilities */
            capabilities: string[];
            /**
             * Delegable
             * @description Its holder may pass it on.
             * @default false
             */
            delegable?: boolean;
            /** Device Id */
            device_id?: string | null;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /** Group */
            group?: string | null;
            /**
             * Parent Id
             * @description A delegable grant of the caller's to pass on. The new one has no wider devices, capabilities or time.
             */
            parent_id?: string | null;
            /**
             * User Id
             * Format: uuid
             */
            user_id: string;
        };
        /**
         * GrantMode
         * @enum {string}
         */
        GrantMode: "none" | "normal" | "watchdog" | "standing";
        /** GrantView */
        GrantView: {
            /** Capabilities */
            capabilities: string[];
            /** Delegable */
            delegable: boolean;
            device: components["schemas"]["DeviceName"] | null;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /** Granted By */
            granted_by: string;
            /** Group */
            group: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Parent Id
             * @description The grant from which it was passed on, and with which it ends.
             */
            parent_id: string | null;
            user: components["schemas"]["Colleague"];
        };
        /** Health */
        Health: {
            /** Ready */
            ready: boolean;
            /** Waiting For */
            waiting_for: ("database" | "first_run" | "server_worker" | "local_device")[];
        };
        /** HelloInput */
        HelloInput: {
            /**
             * @default {
             *       "grant": "none",
             *       "may_shut_down": false,
             *       "paused": false
             *     }
             */
            desk?: components["schemas"]["DeskState-Input"];
            /** Has Display */
            has_display: boolean;
            /**
             * Offers
             * @description The version of each capability that it has a handler for.
             */
            offers: {
                [key: string]: number;
            };
            /** Platform */
            platform: string;
            /**
             * Polling
             * @description It is connected to the gateway. Only then does it count as online.
             */
            polling: boolean;
            /** Protocol */
            protocol: number;
        };
        /** Input */
        "Input-Input": {
            /**
             * Default
             * @description Without one, the input is required.
             */
            default?: string | boolean | number | null;
            /**
             * Format
             * @description How a date is entered.
             * @default YYYY-MM-DD
             */
            format?: string;
            /**
             * Label
             * @description What people call it, on forms and as a table's heading.
             * @default
             */
            label?: string;
            /**
             * Multiline
             * @description It may hold line breaks and tabs even where it is typed into a window, in which they press Enter and Tab.
             * @default false
             */
            multiline?: boolean;
            /** One Of */
            one_of?: string[] | null;
            /** @default text */
            type?: components["schemas"]["InputType"];
        };
        /** Input */
        "Input-Output": {
            /**
             * Default
             * @description Without one, the input is required.
             */
            default: string | boolean | number | null;
            /**
             * Format
             * @description How a date is entered.
             * @default YYYY-MM-DD
             */
            format: string;
            /**
             * Label
             * @description What people call it, on forms and as a table's heading.
             * @default
             */
            label: string;
            /**
             * Multiline
             * @description It may hold line breaks and tabs even where it is typed into a window, in which they press Enter and Tab.
             * @default false
             */
            multiline: boolean;
            /** One Of */
            one_of: string[] | null;
            /** @default text */
            type: components["schemas"]["InputType"];
        };
        /**
         * InputType
         * @enum {string}
         */
        InputType: "text" | "number" | "integer" | "boolean" | "date";
        /**
         * Interrupted
         * @description Work that was open in the backup. A schedule is paused, and all else is ended. It holds nothing private.
         */
        Interrupted: {
            /** Device */
            device: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "run" | "card" | "table" | "fleet" | "schedule" | "conversation" | "background";
            /** Owner */
            owner: string;
            /**
             * Unknown
             * @description How many of its steps, rows or devices were made unknown.
             */
            unknown: number;
        };
        /** Invitation */
        Invitation: {
            /** Code */
            code: string;
            /** Count */
            count: number;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /** Group */
            group: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Install Line
             * @description For PowerShell on Windows, or a shell on Linux. Options of `surehand worker install` may be added to its end.
             */
            install_line: string | null;
            /**
             * Issuer Id
             * Format: uuid
             */
            issuer_id: string;
            /**
             * Name
             * @description None for a group code.
             */
            name: string | null;
            /** Used */
            used: number;
        };
        /** InvitationSecret */
        InvitationSecret: {
            /**
             * Secret
             * @description What follows `#` in an invitation's link.
             */
            secret: string;
        };
        /** InvitationView */
        InvitationView: {
            /** Count */
            count: number;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /** Group */
            group: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Issuer Id
             * Format: uuid
             */
            issuer_id: string;
            /**
             * Name
             * @description None for a group code.
             */
            name: string | null;
            /** Used */
            used: number;
        };
        /** InviteDeviceInput */
        InviteDeviceInput: {
            /**
             * Count
             * @description Instead of a name: a group code for this many devices, each named after its computer.
             */
            count?: number | null;
            /**
             * Group
             * @description The device group that they join.
             */
            group?: string | null;
            /**
             * Name
             * @description For one device.
             */
            name?: string | null;
            /** @description Also give the line that installs the worker on this system. */
            system?: components["schemas"]["System"] | null;
        };
        /** InvitePersonInput */
        InvitePersonInput: {
            /** Email */
            email: string;
            /** Name */
            name: string;
            /** @default member */
            role?: components["schemas"]["Role"];
        };
        /** JournalEvidence */
        JournalEvidence: {
            /** Device */
            device: string;
            /**
             * Device Id
             * Format: uuid
             */
            device_id: string;
            /**
             * Heard At
             * @description None until it has connected to the restored server.
             */
            heard_at: string | null;
            /** Last Step At */
            last_step_at: string | null;
            /**
             * Unrecorded Steps
             * @description Steps that it began to act on, and of which the backup has no permit. It counts up to 2,000.
             */
            unrecorded_steps: number;
        };
        JsonValue: unknown;
        /** LeftOut */
        LeftOut: {
            device: components["schemas"]["DeviceName"];
            why: components["schemas"]["Failure"];
        };
        /** LinkSsoInput */
        LinkSsoInput: {
            /**
             * Current Password
             * @description Needed if the account has one.
             */
            current_password?: string | null;
        };
        /** ListedRun */
        ListedRun: {
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            device: components["schemas"]["DeviceName"];
            /** Ended At */
            ended_at: string | null;
            error: components["schemas"]["Failure"] | null;
            /** @description Says what the run is, since a plan need not have a title. */
            first_step: components["schemas"]["Sentence"];
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * On Server
             * @description The server does every step of it.
             */
            on_server: boolean;
            /**
             * Plan Id
             * Format: uuid
             */
            plan_id: string;
            status: components["schemas"]["RunStatus"];
            /** Step Count */
            step_count: number;
            /** Title */
            title: string;
        };
        /**
         * MandateKind
         * @enum {string}
         */
        MandateKind: "table" | "schedule" | "fleet";
        /**
         * MandateState
         * @enum {string}
         */
        MandateState: "proposed" | "awaiting_approval" | "in_force" | "ended";
        /** MandateView */
        MandateView: {
            /** Approval Reasons */
            approval_reasons: components["schemas"]["Text"][];
            /** Approved */
            approved: boolean;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Decided At */
            decided_at: string | null;
            /** Decided By */
            decided_by: string | null;
            /** Devices */
            devices: components["schemas"]["DeviceName"][];
            /** Digest */
            digest: string;
            error: components["schemas"]["Failure"] | null;
            /**
             * Expires At
             * Format: date-time
             * @description The end of the time to confirm it, then of the time to approve it, then of its force.
             */
            expires_at: string;
            /**
             * Id
             * Format: uuid
             * @description Also the id of its table, schedule or fleet.
             */
            id: string;
            kind: components["schemas"]["MandateKind"];
            /** Needs Approval */
            needs_approval: boolean;
            /** Note */
            note: string;
            /**
             * Reason
             * @description What the requester tells approvers.
             */
            reason: string;
            /** @description Why the caller may not approve it, if so. */
            refusal: components["schemas"]["Failure"] | null;
            /** Requested By */
            requested_by: string;
            /** Reset */
            reset: components["schemas"]["Sentence"][];
            risk: components["schemas"]["Risk"];
            routine: components["schemas"]["RoutineName"];
            /** Self Approved */
            self_approved: boolean;
            state: components["schemas"]["MandateState"];
            /** Steps */
            steps: components["schemas"]["Sentence"][];
            /** Terms */
            terms: components["schemas"]["Term"][];
            /**
             * Valid Until
             * Format: date-time
             */
            valid_until: string;
        };
        /** McpAddress */
        McpAddress: {
            /**
             * Headers
             * @default {}
             */
            headers?: {
                [key: string]: string;
            };
            /**
             * Url
             * @description Of a streamable HTTP endpoint.
             */
            url: string;
        };
        /** McpProgram */
        McpProgram: {
            /**
             * Args
             * @default []
             */
            args?: string[];
            /**
             * Command
             * @description The program, which is started without a shell.
             */
            command: string;
            /**
             * Env
             * @description Beyond these, it inherits only such variables as PATH and the home folder.
             * @default {}
             */
            env?: {
                [key: string]: string;
            };
        };
        /**
         * McpSecretsInput
         * @description The address and the command never change, so a stored secret cannot be sent elsewhere.
         */
        McpSecretsInput: {
            /**
             * Secrets
             * @description All the headers, or all the variables, in place of those stored.
             */
            secrets: {
                [key: string]: string;
            } | {
                [key: string]: string;
            };
        };
        /** McpServerInput */
        McpServerInput: {
            http?: components["schemas"]["McpAddress"] | null;
            /**
             * Name
             * @description Its tools become `mcp.NAME.TOOL`.
             */
            name: string;
            /** @description Runs on the server, if the server's settings allow that. */
            stdio?: components["schemas"]["McpProgram"] | null;
        };
        /** McpServerView */
        McpServerView: {
            /**
             * Command
             * @description None for a device's, which only its settings hold.
             */
            command: string[] | null;
            /**
             * Device
             * @description The device whose settings name it. Such a server cannot be changed here, but its tools are enabled here.
             */
            device: string | null;
            /** Device Id */
            device_id: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Listed At
             * Format: date-time
             */
            listed_at: string;
            /** Name */
            name: string;
            /**
             * Secret Names
             * @description Of its headers or variables. Their values are never shown.
             */
            secret_names: string[];
            /** Tools */
            tools: components["schemas"]["McpToolView"][];
            /**
             * Transport
             * @enum {string}
             */
            transport: "http" | "stdio";
            /** @description Why its device could not list its tools. */
            trouble: components["schemas"]["Failure"] | null;
            /** Url */
            url: string | null;
        };
        /** McpTool */
        McpTool: {
            /**
             * Description
             * @description Written by the MCP server, and so not to be trusted.
             */
            description: string;
            /**
             * Fingerprint
             * @description Of all that the MCP server says about it, uncut.
             */
            fingerprint: string;
            /** Name */
            name: string;
            /** Params Schema */
            params_schema: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** McpToolView */
        McpToolView: {
            /** Capability */
            capability: string;
            /**
             * Changed At
             * @description Set if it is disabled because it changed after it had been enabled.
             */
            changed_at: string | null;
            /**
             * Description
             * @description Written by the MCP server. Show it as text.
             */
            description: string;
            /** Enabled */
            enabled: boolean;
            /** Name */
            name: string;
            /** Params Schema */
            params_schema: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /** Version */
            version: number;
        };
        /**
         * MessageState
         * @enum {string}
         */
        MessageState: "writing" | "done" | "failed";
        /** MessageView */
        MessageView: {
            answered_by: components["schemas"]["AnsweredBy"] | null;
            /** Attachments */
            attachments: string[];
            author: components["schemas"]["Author"];
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            error: components["schemas"]["Failure"] | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            plan: components["schemas"]["PlanView"] | null;
            /** Position */
            position: number;
            /** Reply To */
            reply_to: string | null;
            /**
             * Script Id
             * @description The script that it started.
             */
            script_id: string | null;
            state: components["schemas"]["MessageState"];
            /**
             * Text
             * @description Plain text from the user, Markdown from a model. It is never evidence that something ran.
             */
            text: string;
            /** Turn Id */
            turn_id: string | null;
        };
        /**
         * ModelCheck
         * @description A model's opinion of the picture taken after the action. It never makes a step `verified`.
         */
        ModelCheck: {
            /** Model */
            model: string | null;
            /**
             * Observation
             * @description In the model's words.
             */
            observation: string | null;
            skipped_because: components["schemas"]["Failure"] | null;
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "model_agrees" | "model_disagrees" | "model_unsure" | "skipped";
        };
        /** ModelTraits */
        "ModelTraits-Input": {
            /**
             * Ask Usage
             * @description Ask for token counts. Turn it off for an endpoint that refuses `stream_options`.
             * @default true
             */
            ask_usage?: boolean;
            /**
             * Context Tokens
             * @description The size of its context, which holds a request and its answer.
             * @default 32768
             */
            context_tokens?: number;
            /**
             * Coordinates
             * @description How it names a point of an image: in pixels, from 0 to 1000, or from 0 to 1.
             * @default pixels
             * @enum {string}
             */
            coordinates?: "pixels" | "thousandths" | "fractions";
            /**
             * Image Tokens
             * @description Tokens reserved for each image.
             * @default 4000
             */
            image_tokens?: number;
            /**
             * Images
             * @description The model can look at images.
             * @default false
             */
            images?: boolean;
            /**
             * Limit Field
             * @description The field of a request that carries `output_tokens`.
             * @default max_tokens
             * @enum {string}
             */
            limit_field?: "max_tokens" | "max_completion_tokens";
            /**
             * Options
             * @description More fields for each request, such as `temperature`.
             */
            options?: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Output
             * @description How the endpoint is asked for structured output. Surehand checks the answer itself in every mode.
             * @default json_object
             * @enum {string}
             */
            output?: "json_object" | "json_schema" | "tool" | "text";
            /**
             * Output Tokens
             * @description The most tokens in one answer, with its reasoning.
             * @default 4096
             */
            output_tokens?: number;
            /** @description What a million tokens cost, as `input` and `output`. */
            prices?: components["schemas"]["Prices"] | null;
            /**
             * Reply Chars
             * @description Characters in one answer, with its plan and any reasoning that comes inside it.
             * @default 64000
             */
            reply_chars?: number;
        };
        /** ModelTraits */
        "ModelTraits-Output": {
            /**
             * Ask Usage
             * @description Ask for token counts. Turn it off for an endpoint that refuses `stream_options`.
             * @default true
             */
            ask_usage: boolean;
            /**
             * Context Tokens
             * @description The size of its context, which holds a request and its answer.
             * @default 32768
             */
            context_tokens: number;
            /**
             * Coordinates
             * @description How it names a point of an image: in pixels, from 0 to 1000, or from 0 to 1.
             * @default pixels
             * @enum {string}
             */
            coordinates: "pixels" | "thousandths" | "fractions";
            /**
             * Image Tokens
             * @description Tokens reserved for each image.
             * @default 4000
             */
            image_tokens: number;
            /**
             * Images
             * @description The model can look at images.
             * @default false
             */
            images: boolean;
            /**
             * Limit Field
             * @description The field of a request that carries `output_tokens`.
             * @default max_tokens
             * @enum {string}
             */
            limit_field: "max_tokens" | "max_completion_tokens";
            /**
             * Options
             * @description More fields for each request, such as `temperature`.
             */
            options: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Output
             * @description How the endpoint is asked for structured output. Surehand checks the answer itself in every mode.
             * @default json_object
             * @enum {string}
             */
            output: "json_object" | "json_schema" | "tool" | "text";
            /**
             * Output Tokens
             * @description The most tokens in one answer, with its reasoning.
             * @default 4096
             */
            output_tokens: number;
            /** @description What a million tokens cost, as `input` and `output`. */
            prices: components["schemas"]["Prices"] | null;
            /**
             * Reply Chars
             * @description Characters in one answer, with its plan and any reasoning that comes inside it.
             * @default 64000
             */
            reply_chars: number;
        };
        /** ModelView */
        ModelView: {
            /** Base Url */
            base_url: string;
            findings: components["schemas"]["Findings"] | null;
            /**
             * From Settings
             * @description Changed only in the server's settings.
             */
            from_settings: boolean;
            /** Has Key */
            has_key: boolean;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Model */
            model: string;
            /** Name */
            name: string;
            /** @description Why the caller cannot send it text now. */
            obstacle: components["schemas"]["Failure"] | null;
            /**
             * Provider Id
             * @description None if its provider is no longer allowed.
             */
            provider_id: string | null;
            /** Shared */
            shared: boolean;
            traits: components["schemas"]["ModelTraits-Output"];
        };
        /**
         * NarrowGrantInput
         * @description What is left out stays as it is.
         */
        NarrowGrantInput: {
            /** Capabilities */
            capabilities?: string[] | null;
            /** Delegable */
            delegable?: boolean | null;
            /** Expires At */
            expires_at?: string | null;
        };
        /** NewPersonInvitation */
        NewPersonInvitation: {
            /** Email */
            email: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            role: components["schemas"]["Role"];
            /**
             * Url
             * @description `/app/join#SECRET`, shown this once. Give it to that person alone.
             */
            url: string;
        };
        /** NewToken */
        NewToken: {
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Expires At
             * @description None only for the token that `surehand up` keeps.
             */
            expires_at: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            /** Scopes */
            scopes: components["schemas"]["Scope"][];
            /**
             * Token
             * @description Shown this once.
             */
            token: string;
        };
        /** NewWebhook */
        NewWebhook: {
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Enabled */
            enabled: boolean;
            format: components["schemas"]["WebhookFormat"];
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Kinds */
            kinds: components["schemas"]["NoticeKind"][];
            /**
             * Language
             * @enum {string}
             */
            language: "en" | "zh";
            last_delivery: components["schemas"]["DeliveryView"] | null;
            /** Name */
            name: string;
            /** Signed */
            signed: boolean;
            /**
             * Signing Key
             * @description For a generic webhook: the key that the server made, shown this once.
             */
            signing_key: string | null;
        };
        /** NoteInput */
        NoteInput: {
            /**
             * Pinned
             * @description Every turn gets it, whatever the turn is about. Five notes can be pinned.
             * @default false
             */
            pinned?: boolean;
            /** Text */
            text: string;
        };
        /**
         * NoteSource
         * @enum {string}
         */
        NoteSource: "user" | "assistant";
        /** NoteView */
        NoteView: {
            /**
             * Conversation Id
             * @description Where it was saved, while that conversation exists.
             */
            conversation_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Edited At
             * @description When its owner last changed its text.
             */
            edited_at: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Pinned */
            pinned: boolean;
            /**
             * Run Id
             * @description The run that saved it.
             */
            run_id: string | null;
            source: components["schemas"]["NoteSource"];
            /** Text */
            text: string;
        };
        /**
         * NoticeKind
         * @enum {string}
         */
        NoticeKind: "approval_waiting" | "run_failed" | "outcome_unknown" | "run_finished" | "schedule_expiring";
        /** OutcomeEvidence */
        OutcomeEvidence: {
            sentence: components["schemas"]["Sentence"];
            /** @description With the error, call log and images, if any reached the server. */
            step: components["schemas"]["StepResult"];
            /** Title */
            title: string;
        };
        /**
         * OverseenMandate
         * @description Whose it is and where it acts, with nothing of what it does.
         */
        OverseenMandate: {
            /**
             * Confirmed At
             * Format: date-time
             */
            confirmed_at: string;
            /** Device Count */
            device_count: number;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /** First Device */
            first_device: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            kind: components["schemas"]["MandateKind"];
            /** Requester */
            requester: string;
            /**
             * Requester Id
             * Format: uuid
             */
            requester_id: string;
            risk: components["schemas"]["Risk"];
            state: components["schemas"]["MandateState"];
        };
        /**
         * OverseenRun
         * @description Holds nothing private.
         */
        OverseenRun: {
            /**
             * Capability
             * @description Of the step that it is at, or ended at.
             */
            capability: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            device: components["schemas"]["DeviceName"];
            /** Ended At */
            ended_at: string | null;
            /** Error Code */
            error_code: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * On Server
             * @description The server does that step.
             */
            on_server: boolean;
            /** Requester */
            requester: string;
            /**
             * Requester Id
             * Format: uuid
             */
            requester_id: string;
            status: components["schemas"]["RunStatus"];
            /** Step Count */
            step_count: number;
            /** Step Number */
            step_number: number;
        };
        /** OwnHealth */
        OwnHealth: {
            /**
             * Devices
             * @description The devices that the caller can see, each with its grant and whether it is ready.
             */
            devices: components["schemas"]["DeviceView"][];
            /** Ready */
            ready: boolean;
            /** Waiting For */
            waiting_for: ("database" | "first_run" | "server_worker" | "local_device")[];
        };
        /** PassageView */
        PassageView: {
            /** Document */
            document: string;
            /**
             * Document Id
             * Format: uuid
             */
            document_id: string;
            /**
             * Number
             * @description Its place in the document, from 1.
             */
            number: number;
            /** Page */
            page: number | null;
            /**
             * Row
             * @description The row of its table at which it starts.
             */
            row: number | null;
            /**
             * Section
             * @description The headings above it, or its sheet.
             */
            section: string | null;
            /** Text */
            text: string;
        };
        /** PasswordSignInInput */
        PasswordSignInInput: {
            /** Email */
            email: string;
            /** Password */
            password: string;
        };
        /**
         * Period
         * @enum {string}
         */
        Period: "day" | "week" | "month";
        /** Permit */
        Permit: {
            /**
             * Allowance S
             * @description The worker counts this from before it asked.
             */
            allowance_s: number;
            /** Capability */
            capability: string;
            confines: components["schemas"]["Confines"];
            /**
             * Extensions
             * @description The versions that the plan was agreed with.
             * @default {}
             */
            extensions: {
                [key: string]: string;
            };
            /** File Bytes */
            file_bytes: number;
            /** Output Bytes */
            output_bytes: number;
            /** Params */
            params: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /** Server Silence S */
            server_silence_s: number;
            /** Version */
            version: number;
            work: components["schemas"]["Work"];
        };
        /** PermitInput */
        PermitInput: {
            /**
             * Nonce
             * Format: uuid
             */
            nonce: string;
        };
        /** PermittedSecret */
        PermittedSecret: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            /** Programs */
            programs: string[];
            /** Sites */
            sites: string[];
            /** Value */
            value: string;
        };
        /** PersonInvitationView */
        PersonInvitationView: {
            /** Email */
            email: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            role: components["schemas"]["Role"];
        };
        /** PersonView */
        PersonView: {
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Disabled At */
            disabled_at: string | null;
            /** Email */
            email: string | null;
            /** Has Password */
            has_password: boolean;
            /** Has Sso */
            has_sso: boolean;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            role: components["schemas"]["Role"];
            /** Signed In At */
            signed_in_at: string | null;
        };
        /** PinnedTool */
        PinnedTool: {
            /** Capability */
            capability: string;
            /** Server */
            server: string;
            tool: components["schemas"]["McpTool"];
            /** Version */
            version: number;
        };
        /** PinnedTools */
        PinnedTools: {
            /** Tools */
            tools: components["schemas"]["PinnedTool"][];
        };
        /**
         * PlaceRule
         * @description A rule that fits the step in all but its place. With neither a site nor a program, it fits everywhere.
         */
        PlaceRule: {
            /** @description `ask` means that the run has no approval, so it refuses too. */
            effect: components["schemas"]["RuleEffect"];
            /** Number */
            number: number;
            /** Program */
            program: string | null;
            /** Site */
            site: string | null;
        };
        /**
         * PlanDraft
         * @description What a person, a file or a model proposes. It has no owner, risk or state: the server works those out.
         */
        "PlanDraft-Input": {
            /**
             * Deadline S
             * @description The time from the first step's start after which no step may start.
             */
            deadline_s?: number | null;
            /** Steps */
            steps: components["schemas"]["StepDraft-Input"][];
            /**
             * Title
             * @default
             */
            title?: string;
        };
        /**
         * PlanDraft
         * @description What a person, a file or a model proposes. It has no owner, risk or state: the server works those out.
         */
        "PlanDraft-Output": {
            /**
             * Deadline S
             * @description The time from the first step's start after which no step may start.
             */
            deadline_s: number | null;
            /** Steps */
            steps: components["schemas"]["StepDraft-Output"][];
            /**
             * Title
             * @default
             */
            title: string;
        };
        /**
         * PlanState
         * @enum {string}
         */
        PlanState: "proposed" | "confirmed" | "dismissed" | "superseded";
        /** PlanView */
        PlanView: {
            /** Approval Reasons */
            approval_reasons: components["schemas"]["Text"][];
            /** @description For a plan that an assistant or a script proposed. */
            card: components["schemas"]["CardView"] | null;
            confirmed_by: components["schemas"]["ConfirmationSource"] | null;
            /**
             * Conversation Id
             * @description The chat that shows it and its next versions. Only its requester is told.
             */
            conversation_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Deadline S */
            deadline_s: number;
            device: components["schemas"]["DeviceName"];
            /** Digest */
            digest: string;
            /**
             * Earlier
             * @description What earlier versions started, and what came of it. None of it is undone.
             */
            earlier: components["schemas"]["EarlierStep"][];
            /**
             * Expires At
             * Format: date-time
             * @description The end of the time to confirm it.
             */
            expires_at: string;
            /**
             * Extensions
             * @description By name, the version of each extension that provides a step or may have changed one.
             */
            extensions: {
                [key: string]: string;
            };
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Needs Approval */
            needs_approval: boolean;
            /** @description Set if the version before was for another device. */
            previous_device: components["schemas"]["DeviceName"] | null;
            /**
             * Removed
             * @description Steps of the version before that were dropped or rewritten.
             */
            removed: components["schemas"]["Sentence"][];
            /**
             * Replaces
             * @description The version before this one.
             */
            replaces: string | null;
            risk: components["schemas"]["Risk"];
            /** Run Id */
            run_id: string | null;
            state: components["schemas"]["PlanState"];
            /** Steps */
            steps: components["schemas"]["StepView"][];
            /**
             * Table Id
             * @description Set if it is a table's row. It then has no other version: the table decides what runs again.
             */
            table_id: string | null;
            /** Title */
            title: string;
            /** Version */
            version: number;
        };
        /** PlannedRow */
        PlannedRow: {
            /** Key */
            key: string | null;
            /** Number */
            number: number;
            /** @description `waiting` if it is to be entered, and otherwise why not. */
            planned: components["schemas"]["RowState"];
            /**
             * Values
             * @description By input, as they will be entered.
             */
            values: {
                [key: string]: string;
            };
        };
        /** Policy */
        "Policy-Input": {
            /**
             * Rules
             * @description The first that fits decides. A step that none fits is allowed.
             */
            rules: components["schemas"]["Rule-Input"][];
            /**
             * Version
             * @description When saving, the version that was edited, so that nobody overwrites a change that they have not seen.
             * @default 0
             */
            version?: number;
        };
        /** Policy */
        "Policy-Output": {
            /**
             * Rules
             * @description The first that fits decides. A step that none fits is allowed.
             */
            rules: components["schemas"]["Rule-Output"][];
            /**
             * Version
             * @description When saving, the version that was edited, so that nobody overwrites a change that they have not seen.
             * @default 0
             */
            version: number;
        };
        /**
         * Power
         * @enum {string}
         */
        Power: "run" | "approve" | "manage_devices" | "oversee" | "read_audit" | "administer";
        /**
         * Prices
         * @description For a million tokens, in whichever one currency the installation uses.
         */
        Prices: {
            /** Input */
            input: number;
            /** Output */
            output: number;
        };
        /** ProfileInput */
        ProfileInput: {
            /**
             * Instructions
             * @description Given to the model in every turn.
             * @default
             */
            instructions?: string;
            /** Name */
            name: string;
            /**
             * Tools
             * @description A scene that is left out has no tools.
             * @default {}
             */
            tools?: {
                [key: string]: string[];
            };
        };
        /** ProfileView */
        ProfileView: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Instructions
             * @description Given to the model in every turn.
             * @default
             */
            instructions: string;
            /** Is Default */
            is_default: boolean;
            /** Name */
            name: string;
            /**
             * Tools
             * @description A scene that is left out has no tools.
             * @default {}
             */
            tools: {
                [key: string]: string[];
            };
        };
        /** Progress */
        Progress: {
            /**
             * Succeeded
             * @description It is a job that has ended well.
             * @default false
             */
            succeeded: boolean;
            /**
             * Under Way
             * @description The run goes straight on to its next step: it has not ended, and waits for no approval or turn.
             *
             *     A job is also under way for a while between two of its runs.
             */
            under_way: boolean;
        };
        /** ProposeFleetInput */
        ProposeFleetInput: {
            /**
             * Canary Id
             * @description The device that goes first, alone. Default: the first that is ready.
             */
            canary_id?: string | null;
            /**
             * Concurrency
             * @default 5
             */
            concurrency?: number;
            /** Group */
            group: string;
            /**
             * Inputs
             * @default {}
             */
            inputs?: {
                [key: string]: string | boolean | number;
            };
            /**
             * Max Failures
             * @description After more than these, no further device starts. The canary may never fail.
             * @default 0
             */
            max_failures?: number;
            /**
             * Routine Id
             * Format: uuid
             */
            routine_id: string;
            /** Valid Until */
            valid_until?: string | null;
            /**
             * Version
             * @description Default: the latest.
             */
            version?: number | null;
            /**
             * Wait S
             * @description How long it waits once only devices that are not ready are left.
             * @default 900
             */
            wait_s?: number;
            /**
             * Wave Size
             * @description A wave starts when the one before has ended.
             * @default 10
             */
            wave_size?: number;
        };
        /** ProposePlanInput */
        ProposePlanInput: {
            /**
             * Device Id
             * @description Default: the one live provider of its capabilities or, for a revision, the same device.
             */
            device_id?: string | null;
            /**
             * Id
             * @description Chosen by the caller, so that sending the request again makes no second plan.
             */
            id?: string | null;
            plan: components["schemas"]["PlanDraft-Input"];
        };
        /** ProposeScheduleInput */
        ProposeScheduleInput: {
            /**
             * Device Id
             * Format: uuid
             */
            device_id: string;
            /**
             * Inputs
             * @default {}
             */
            inputs?: {
                [key: string]: string | boolean | number;
            };
            /**
             * Replaces
             * @description A schedule of the caller's, which goes on until this one comes into force, and ends in that moment.
             */
            replaces?: string | null;
            /**
             * Routine Id
             * Format: uuid
             */
            routine_id: string;
            /**
             * Time Zone
             * @description Such as `Europe/Berlin`.
             */
            time_zone: string;
            /** Valid Until */
            valid_until?: string | null;
            /**
             * Version
             * @description Default: the latest. Later versions change nothing.
             */
            version?: number | null;
            /**
             * Wait S
             * @description How late a firing may start, if the device is not ready or the server was down.
             * @default 900
             */
            wait_s?: number;
            /**
             * When
             * @description A cron expression, or words such as `weekdays at 09:00`.
             */
            when: string;
        };
        /** ProposeTableInput */
        ProposeTableInput: {
            /**
             * Content
             * Format: base64
             */
            content: string;
            /**
             * Dates
             * @description Needed if no date in a column shows which.
             */
            dates?: ("day_first" | "month_first") | null;
            /**
             * Device Id
             * Format: uuid
             */
            device_id: string;
            /** Encoding */
            encoding?: string | null;
            /**
             * Exact Numbers
             * @description Take as written what looks rounded, and 1.234 as a fraction.
             * @default false
             */
            exact_numbers?: boolean;
            /** File Name */
            file_name: string;
            /**
             * Header Row
             * @description 0 if there is none. By default it is found below any title.
             */
            header_row?: number | null;
            /**
             * Hidden Rows
             * @description Needed if the sheet has hidden or filtered rows.
             */
            hidden_rows?: ("enter" | "leave_out") | null;
            /**
             * Inputs
             * @description Those that are the same for every row.
             * @default {}
             */
            inputs?: {
                [key: string]: string | boolean | number;
            };
            /**
             * Key
             * @description The column that tells rows apart. Default: the one that this routine's last table used.
             */
            key?: string | null;
            /**
             * Leave Out
             * @default []
             */
            leave_out?: number[];
            /**
             * Mapping
             * @description The column of an input, where its name or label does not find it.
             * @default {}
             */
            mapping?: {
                [key: string]: string;
            };
            /**
             * On Failure
             * @default stop
             * @enum {string}
             */
            on_failure?: "stop" | "skip";
            /**
             * Retry Unfinished
             * @description Enter the keys again that an earlier table began and did not finish.
             * @default false
             */
            retry_unfinished?: boolean;
            /**
             * Routine Id
             * Format: uuid
             */
            routine_id: string;
            /** Sheet */
            sheet?: string | null;
            /**
             * Total Rows
             * @description Needed if some row looks like a total or a footnote.
             */
            total_rows?: ("enter" | "leave_out") | null;
            /**
             * Version
             * @description Default: the latest.
             */
            version?: number | null;
            /**
             * Without Key
             * @default false
             */
            without_key?: boolean;
        };
        /** ProviderInput */
        ProviderInput: {
            /** Base Url */
            base_url: string;
            /**
             * Name
             * @description Default: its host.
             */
            name?: string | null;
            /**
             * Personal
             * @description Members may add models of their own at this address. A new entry's default is true.
             */
            personal?: boolean | null;
            /**
             * Use Proxy
             * @description Reach it through the proxy that the server's environment names. A new entry's default is false.
             */
            use_proxy?: boolean | null;
        };
        /** ProviderView */
        ProviderView: {
            /** Base Url */
            base_url: string;
            /** @description The caller's own. */
            consent: components["schemas"]["Consent-Output"];
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            /** Personal */
            personal: boolean;
            /** Use Proxy */
            use_proxy: boolean;
        };
        /** Pulse */
        Pulse: {
            /** Stop */
            stop: boolean;
        };
        /**
         * Purpose
         * @enum {string}
         */
        Purpose: "main" | "vision" | "review";
        /** QrCode */
        QrCode: {
            /**
             * Rows
             * @description The same with its quiet border, as one `1` (dark) or `0` a square.
             */
            rows: string[];
            /** Svg */
            svg: string;
        };
        /** QrCodeInput */
        QrCodeInput: {
            /**
             * Text
             * @description A link, such as one from `POST /sign-in-links`.
             */
            text: string;
        };
        /**
         * Reach
         * @description How other machines and phones reach this server.
         */
        Reach: {
            /**
             * Authority Fingerprint
             * @description Its SHA-256, to compare with what the phone shows.
             */
            authority_fingerprint: string | null;
            /**
             * Authority Url
             * @description Where a phone fetches the authority to trust. None if the certificate is not the installation's own.
             */
            authority_url: string | null;
            /**
             * Url
             * @description None while it serves only its own machine.
             */
            url: string | null;
        };
        /** ReadTableInput */
        ReadTableInput: {
            /**
             * Content
             * Format: base64
             */
            content: string;
            /**
             * Dates
             * @description Needed if no date in a column shows which.
             */
            dates?: ("day_first" | "month_first") | null;
            /** Encoding */
            encoding?: string | null;
            /**
             * Exact Numbers
             * @description Take as written what looks rounded, and 1.234 as a fraction.
             * @default false
             */
            exact_numbers?: boolean;
            /** File Name */
            file_name: string;
            /**
             * Header Row
             * @description 0 if there is none. By default it is found below any title.
             */
            header_row?: number | null;
            /**
             * Hidden Rows
             * @description Needed if the sheet has hidden or filtered rows.
             */
            hidden_rows?: ("enter" | "leave_out") | null;
            /**
             * Inputs
             * @description Those that are the same for every row.
             * @default {}
             */
            inputs?: {
                [key: string]: string | boolean | number;
            };
            /**
             * Key
             * @description The column that tells rows apart. Default: the one that this routine's last table used.
             */
            key?: string | null;
            /**
             * Leave Out
             * @default []
             */
            leave_out?: number[];
            /**
             * Mapping
             * @description The column of an input, where its name or label does not find it.
             * @default {}
             */
            mapping?: {
                [key: string]: string;
            };
            /**
             * On Failure
             * @default stop
             * @enum {string}
             */
            on_failure?: "stop" | "skip";
            /**
             * Retry Unfinished
             * @description Enter the keys again that an earlier table began and did not finish.
             * @default false
             */
            retry_unfinished?: boolean;
            /**
             * Routine Id
             * Format: uuid
             */
            routine_id: string;
            /** Sheet */
            sheet?: string | null;
            /**
             * Total Rows
             * @description Needed if some row looks like a total or a footnote.
             */
            total_rows?: ("enter" | "leave_out") | null;
            /**
             * Version
             * @description Default: the latest.
             */
            version?: number | null;
            /**
             * Without Key
             * @default false
             */
            without_key?: boolean;
        };
        /** Receipt */
        Receipt: {
            /**
             * Permitted
             * @description False if this nonce never held the task's permit, so that the device may forget its claim.
             */
            permitted: boolean;
        };
        /**
         * Recipients
         * @description The only places to which a step may send anything: it follows untrusted content, and no person saw it.
         */
        Recipients: {
            /**
             * Holds Redirects
             * @description The step opens an address, so whatever that leads to gets what the address holds.
             * @default false
             */
            holds_redirects: boolean;
            /**
             * Hosts
             * @description From cards. A model chose them, so `co.uk` must cover nothing else.
             * @default []
             */
            hosts: string[];
            /**
             * Programs
             * @default []
             */
            programs: string[];
            /**
             * Sites
             * @description From the person's own words. Each covers the names below it.
             * @default []
             */
            sites: string[];
        };
        /**
         * RefusedFrame
         * @description The subscription has ended. Drop what was shown from it.
         */
        RefusedFrame: {
            error: components["schemas"]["Failure"];
            /** Id */
            id: string | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "refused";
        };
        /** RenameConversationInput */
        RenameConversationInput: {
            /** Title */
            title: string;
        };
        /**
         * Repair
         * @description Nothing is saved until a person sends `routine` and `replaces_version` as the routine's next version.
         */
        Repair: {
            /** Changes */
            changes: components["schemas"]["StepChange"][];
            /** Model */
            model: string;
            /**
             * Reason
             * @description The model's words.
             */
            reason: string;
            /** Replaces Version */
            replaces_version: number;
            routine: components["schemas"]["RoutineDocument-Output"];
            /**
             * Routine Id
             * Format: uuid
             */
            routine_id: string;
        };
        /** RepairInput */
        RepairInput: {
            /**
             * Look Run Id
             * Format: uuid
             * @description The ended run of the plan that `look_for_repair` gave.
             */
            look_run_id: string;
        };
        /** ReportInput */
        ReportInput: {
            /**
             * Nonce
             * Format: uuid
             */
            nonce: string;
            /**
             * Replayed
             * @description It comes from the journal after a crash or an outage.
             * @default false
             */
            replayed?: boolean;
            result: components["schemas"]["Result"];
        };
        /** Requester */
        Requester: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            /** Owns Device */
            owns_device: boolean;
        };
        /** ResolveTaskInput */
        ResolveTaskInput: {
            /** Happened */
            happened: boolean;
            /** How Known */
            how_known: string;
        };
        /** RestoreDetails */
        RestoreDetails: {
            /**
             * Cause
             * @enum {string}
             */
            cause: "restore" | "operator" | "noticed";
            /** Counts */
            counts: {
                [key: string]: number;
            };
            /**
             * Devices
             * @description Those with the most unrecorded steps first.
             */
            devices: components["schemas"]["JournalEvidence"][];
            /**
             * Interrupted
             * @description The first 500.
             */
            interrupted: components["schemas"]["Interrupted"][];
            /**
             * Known Until
             * Format: date-time
             * @description What happened between this and `started_at` is missing.
             */
            known_until: string;
            /** Note */
            note: string;
            /** Reviewed At */
            reviewed_at: string | null;
            /** Reviewed By */
            reviewed_by: string | null;
            /**
             * Started At
             * Format: date-time
             */
            started_at: string;
            /**
             * To Check
             * @description What else the backup cannot know.
             */
            to_check: components["schemas"]["Text"][];
        };
        /**
         * Result
         * @description What came of a permitted task, as the device's journal has it.
         */
        Result: {
            /**
             * Artifacts
             * @default []
             */
            artifacts?: components["schemas"]["ArtifactName"][];
            effect: components["schemas"]["Effect"];
            error?: components["schemas"]["Failure"] | null;
            /**
             * Log
             * @default []
             */
            log?: string[];
            /** Output */
            output?: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /**
             * State
             * @enum {string}
             */
            state: "succeeded" | "failed" | "timeout" | "cancelled" | "unknown_outcome";
        };
        /** ResumeTableInput */
        ResumeTableInput: {
            /** @description Needed if the current row is partly entered. */
            decision?: components["schemas"]["RowDecision"] | null;
        };
        /**
         * RetentionPeriods
         * @description In days. None keeps that kind for good. Every field is needed, so that none is changed by omission.
         */
        RetentionPeriods: {
            /** Audit */
            audit: number | null;
            /**
             * Conversations
             * @description Since a conversation's last message.
             */
            conversations: number | null;
            /** Files */
            files: number | null;
            /** Model Calls */
            model_calls: number | null;
            /**
             * Notifications
             * @description The record of what was sent.
             */
            notifications: number | null;
            /**
             * Runs
             * @description A plan with its versions, parameters, outputs, events, approvals and files, since its last run ended.
             */
            runs: number | null;
            /** Screenshots */
            screenshots: number | null;
        };
        /**
         * Review
         * @description What the review model said. No person checked it.
         */
        Review: {
            decision: components["schemas"]["ReviewDecision"];
            /** Model */
            model: string | null;
            /**
             * Reason
             * @default
             */
            reason: string;
        };
        /**
         * ReviewDecision
         * @enum {string}
         */
        ReviewDecision: "pending" | "allowed" | "refused" | "failed";
        /** ReviewInput */
        ReviewInput: {
            /** Epoch */
            epoch: number;
            /**
             * Note
             * @default
             */
            note?: string;
        };
        /**
         * Risk
         * @enum {string}
         */
        Risk: "low" | "medium" | "high";
        /**
         * Role
         * @enum {string}
         */
        Role: "admin" | "operator" | "approver" | "member" | "auditor";
        /** RotateCredentialInput */
        RotateCredentialInput: {
            /**
             * Credential
             * @description The device makes and stores it first, so that a lost answer cannot lock it out.
             */
            credential: string;
        };
        /**
         * RoutineDocument
         * @description A parameter may be `{$input: name}`, or text with inputs in it: `{$text: "Invoice {name}"}`.
         */
        "RoutineDocument-Input": {
            /** Deadline S */
            deadline_s?: number | null;
            /**
             * Description
             * @default
             */
            description?: string;
            /**
             * Inputs
             * @default {}
             */
            inputs?: {
                [key: string]: components["schemas"]["Input-Input"];
            };
            /** Name */
            name: string;
            /**
             * Reset
             * @description Run after a table's row has failed, if it was agreed to skip such rows.
             * @default []
             */
            reset?: components["schemas"]["StepDraft-Input"][];
            /** Steps */
            steps: components["schemas"]["StepDraft-Input"][];
        };
        /**
         * RoutineDocument
         * @description A parameter may be `{$input: name}`, or text with inputs in it: `{$text: "Invoice {name}"}`.
         */
        "RoutineDocument-Output": {
            /** Deadline S */
            deadline_s: number | null;
            /**
             * Description
             * @default
             */
            description: string;
            /**
             * Inputs
             * @default {}
             */
            inputs: {
                [key: string]: components["schemas"]["Input-Output"];
            };
            /** Name */
            name: string;
            /**
             * Reset
             * @description Run after a table's row has failed, if it was agreed to skip such rows.
             * @default []
             */
            reset: components["schemas"]["StepDraft-Output"][];
            /** Steps */
            steps: components["schemas"]["StepDraft-Output"][];
        };
        /** RoutineDraft */
        RoutineDraft: {
            /** @description Ready to save, unless a kept step has an obstacle or none is kept. */
            routine: components["schemas"]["RoutineDocument-Output"] | null;
            /** Steps */
            steps: components["schemas"]["DraftedStep"][];
            /** Values */
            values: components["schemas"]["DraftedValue"][];
        };
        /** RoutineName */
        RoutineName: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            /** Version */
            version: number;
        };
        /** RoutineSummary */
        RoutineSummary: {
            /** Description */
            description: string;
            /** Editable */
            editable: boolean;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            /** Owner Name */
            owner_name: string;
            /** Shared With */
            shared_with: components["schemas"]["Role"][];
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /** Version */
            version: number;
        };
        /** RoutineView */
        RoutineView: {
            /** Description */
            description: string;
            /** Digest */
            digest: string;
            /** Editable */
            editable: boolean;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Latest Version */
            latest_version: number;
            /** Name */
            name: string;
            /** Owner Name */
            owner_name: string;
            /** Reset */
            reset: components["schemas"]["Sentence"][];
            routine: components["schemas"]["RoutineDocument-Output"];
            /** Shared With */
            shared_with: components["schemas"]["Role"][];
            /** Steps */
            steps: components["schemas"]["Sentence"][];
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /** Version */
            version: number;
        };
        /** RowDecision */
        RowDecision: {
            /**
             * Action
             * @description Enter it again from its first step, go on without it, or record that a person has finished it.
             * @enum {string}
             */
            action: "retry" | "skip" | "done";
            /**
             * Run Id
             * Format: uuid
             * @description The attempt that the person looked at, so that one decision never covers a later one.
             */
            run_id: string;
        };
        /**
         * RowState
         * @enum {string}
         */
        RowState: "waiting" | "running" | "done" | "unknown" | "failed" | "interrupted" | "skipped" | "already_done" | "changed" | "held" | "left_out";
        /** RowView */
        RowView: {
            /** Attempts */
            attempts: number;
            /** Ended At */
            ended_at: string | null;
            error: components["schemas"]["Failure"] | null;
            /** Key */
            key: string | null;
            /** Number */
            number: number;
            /**
             * Outputs
             * @description By step, for the steps that only read or have an id of their own.
             */
            outputs: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /**
             * Partly Entered
             * @description It is not done, but some step of it has acted.
             */
            partly_entered: boolean;
            /** @description `waiting` if it is to be entered, and otherwise why not. */
            planned: components["schemas"]["RowState"];
            /**
             * Run Id
             * @description Of its latest attempt.
             */
            run_id: string | null;
            state: components["schemas"]["RowState"];
            /**
             * Values
             * @description By input, as they will be entered.
             */
            values: {
                [key: string]: string;
            };
        };
        /**
         * Rule
         * @description It fits a step if each of its lists does, and an empty list fits everything.
         */
        "Rule-Input": {
            /**
             * Capabilities
             * @default []
             */
            capabilities?: string[];
            effect: components["schemas"]["RuleEffect"];
            /**
             * Groups
             * @default []
             */
            groups?: string[];
            /**
             * Limits
             * @description With these, the rule fits only a step that breaks one, and counts wherever it stands in the list.
             * @default {}
             */
            limits?: {
                [key: string]: components["schemas"]["Bound-Input"];
            };
            /**
             * Note
             * @description Shown to whoever the rule refuses, and to approvers.
             * @default
             */
            note?: string;
            /**
             * Programs
             * @description With both sites and programs, either will do.
             * @default []
             */
            programs?: string[];
            /**
             * Roles
             * @default []
             */
            roles?: components["schemas"]["Role"][];
            /**
             * Sites
             * @default []
             */
            sites?: string[];
        };
        /**
         * Rule
         * @description It fits a step if each of its lists does, and an empty list fits everything.
         */
        "Rule-Output": {
            /**
             * Capabilities
             * @default []
             */
            capabilities: string[];
            effect: components["schemas"]["RuleEffect"];
            /**
             * Groups
             * @default []
             */
            groups: string[];
            /**
             * Limits
             * @description With these, the rule fits only a step that breaks one, and counts wherever it stands in the list.
             * @default {}
             */
            limits: {
                [key: string]: components["schemas"]["Bound-Output"];
            };
            /**
             * Note
             * @description Shown to whoever the rule refuses, and to approvers.
             * @default
             */
            note: string;
            /**
             * Programs
             * @description With both sites and programs, either will do.
             * @default []
             */
            programs: string[];
            /**
             * Roles
             * @default []
             */
            roles: components["schemas"]["Role"][];
            /**
             * Sites
             * @default []
             */
            sites: string[];
        };
        /**
         * RuleEffect
         * @enum {string}
         */
        RuleEffect: "allow" | "ask" | "deny";
        /** RunEvent */
        RunEvent: {
            /**
             * At
             * Format: date-time
             */
            at: string;
            /**
             * Kind
             * @description Such as `run.running`, `task.succeeded` or `approval.granted`.
             */
            kind: string;
            /**
             * Seq
             * @description Counts from 1 within the run, in commit order and with no gaps.
             */
            seq: number;
            /** Step Index */
            step_index: number | null;
        };
        /** RunFrame */
        RunFrame: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "run";
            update: components["schemas"]["RunUpdate"];
        };
        /** RunRoutineInput */
        RunRoutineInput: {
            /**
             * Device Id
             * Format: uuid
             */
            device_id: string;
            /**
             * Id
             * @description Of the plan. Chosen by the caller, so that sending the request again makes no second one.
             */
            id?: string | null;
            /**
             * Inputs
             * @default {}
             */
            inputs?: {
                [key: string]: string | boolean | number;
            };
            /**
             * Version
             * @description Default: the latest.
             */
            version?: number | null;
        };
        /**
         * RunStatus
         * @enum {string}
         */
        RunStatus: "queued" | "awaiting_approval" | "waiting_for_desktop" | "running" | "cancel_requested" | "succeeded" | "failed" | "cancelled" | "expired" | "unknown_outcome" | "stopped";
        /** RunSummary */
        RunSummary: {
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            device: components["schemas"]["DeviceName"];
            /** Ended At */
            ended_at: string | null;
            error: components["schemas"]["Failure"] | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Plan Id
             * Format: uuid
             */
            plan_id: string;
            status: components["schemas"]["RunStatus"];
            /** Title */
            title: string;
        };
        /**
         * RunUpdate
         * @description What happened after a cursor. From cursor 0, it describes the whole run.
         */
        RunUpdate: {
            /**
             * Approvals
             * @description Those that may have changed. Merge them by id.
             */
            approvals: components["schemas"]["ApprovalView"][];
            /** Cursor */
            cursor: number;
            /** Device Online */
            device_online: boolean;
            /** Events */
            events: components["schemas"]["RunEvent"][];
            /**
             * Reason
             * @description What the requester gave as the reason, if any.
             */
            reason: string;
            run: components["schemas"]["RunSummary"];
            /**
             * Shared
             * @description It is someone else's, shown through a share. The caller can only read it.
             */
            shared: boolean;
            /**
             * Steps
             * @description The steps that the events touch, as they are now.
             */
            steps: components["schemas"]["StepResult"][];
            /**
             * Withheld
             * @description The requester has lost access to the device, so outputs, logs and files are left out.
             */
            withheld: boolean;
        };
        /** SaveRoutineInput */
        SaveRoutineInput: {
            /**
             * Replaces Version
             * @description For a new version: the one that was edited. It is refused if someone has saved another since.
             */
            replaces_version?: number | null;
            routine: components["schemas"]["RoutineDocument-Input"];
        };
        /** SavedFile */
        SavedFile: {
            /**
             * Download
             * @description For a file in the server's workspace: the address from which its owner downloads it.
             */
            download: string | null;
            /** Path */
            path: string;
            /**
             * Sha256
             * @description Of what was read back.
             */
            sha256: string;
            /** Size */
            size: number;
        };
        /**
         * Scene
         * @description Where a request comes from. An assistant's profile lists its tools for each.
         * @enum {string}
         */
        Scene: "chat" | "background" | "schedule" | "mcp";
        /** ScheduleView */
        ScheduleView: {
            /** Cron */
            cron: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Inputs */
            inputs: {
                [key: string]: string;
            };
            last_firing: components["schemas"]["FiringView"] | null;
            mandate: components["schemas"]["MandateView"];
            /**
             * Next Firings
             * @description Up to five. None while it is paused, or once it has ended.
             */
            next_firings: string[];
            /** Paused */
            paused: boolean;
            /** Replaces */
            replaces: string | null;
            /** Time Zone */
            time_zone: string;
            /** Wait S */
            wait_s: number;
            /** When */
            when: string;
        };
        /**
         * Scope
         * @description What an API token may be used for, within its owner's role.
         * @enum {string}
         */
        Scope: "read" | "run" | "approve" | "devices" | "audit" | "admin" | "all" | "mcp" | "mcp_look";
        /** Screen */
        Screen: {
            picture: components["schemas"]["ScreenPicture"] | null;
            /**
             * Refresh Id
             * @description The run of a refresh that has not ended.
             */
            refresh_id: string | null;
        };
        /** ScreenPicture */
        ScreenPicture: {
            /**
             * Artifact Id
             * Format: uuid
             */
            artifact_id: string;
            /**
             * Of Page
             * @description It shows the browser's page, and not the desktop.
             */
            of_page: boolean;
            /**
             * Run Id
             * Format: uuid
             */
            run_id: string;
            /**
             * Seen At
             * Format: date-time
             * @description When the step that took it began.
             */
            seen_at: string;
            /**
             * Task Id
             * Format: uuid
             */
            task_id: string;
        };
        /** ScriptCallView */
        ScriptCallView: {
            /** Capability */
            capability: string;
            /** Column */
            column: number;
            effect: components["schemas"]["Effect"];
            error: components["schemas"]["Failure"] | null;
            /** Line */
            line: number;
            /**
             * Path
             * @description `3` is the third call or `parallel`, and `3.2.1` the first call in its second branch.
             */
            path: string;
            /**
             * Plan Id
             * @description None if the gate refused it.
             */
            plan_id: string | null;
            /** Run Id */
            run_id: string | null;
            /**
             * State
             * @description `card`: its plan waits to be confirmed.
             * @enum {string}
             */
            state: "card" | "running" | "succeeded" | "failed" | "cancelled" | "unknown_outcome";
        };
        /** ScriptSummary */
        ScriptSummary: {
            /**
             * Conversation Id
             * @description Set if an assistant wrote it.
             */
            conversation_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Deadline At
             * Format: date-time
             */
            deadline_at: string;
            device: components["schemas"]["DeviceName"];
            /** Ended At */
            ended_at: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "running" | "stopping" | "succeeded" | "failed";
        };
        /** ScriptView */
        ScriptView: {
            /** Calls */
            calls: components["schemas"]["ScriptCallView"][];
            /** Code */
            code: string;
            /**
             * Conversation Id
             * @description Set if an assistant wrote it.
             */
            conversation_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Cursor */
            cursor: number;
            /**
             * Deadline At
             * Format: date-time
             */
            deadline_at: string;
            device: components["schemas"]["DeviceName"];
            /** Ended At */
            ended_at: string | null;
            error: components["schemas"]["Failure"] | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "running" | "stopping" | "succeeded" | "failed";
            /** @description What it returned. */
            value: components["schemas"]["JsonValue"];
        };
        /** SearchInput */
        SearchInput: {
            /**
             * Limit
             * @default 5
             */
            limit?: number;
            /** Query */
            query: string;
        };
        /**
         * SecretInput
         * @description The value is asked for with every change, so that a stolen sign-in cannot point a secret at another site.
         */
        SecretInput: {
            /**
             * Programs
             * @default []
             */
            programs?: string[];
            /**
             * Sites
             * @default []
             */
            sites?: string[];
            /** Value */
            value: string;
        };
        /** SecretView */
        SecretView: {
            /**
             * Changed At
             * Format: date-time
             */
            changed_at: string;
            /**
             * Id
             * Format: uuid
             * @description Names it in the audit trail.
             */
            id: string;
            /** Name */
            name: string;
            /** Programs */
            programs: string[];
            /** Sites */
            sites: string[];
        };
        /** SelectProviderInput */
        SelectProviderInput: {
            /** Capabilities */
            capabilities: string[];
        };
        /** SendMessageInput */
        SendMessageInput: {
            /**
             * Attachments
             * @description Paths of files in the sender's workspace.
             * @default []
             */
            attachments?: string[];
            /** Device Id */
            device_id: string | null;
            /**
             * Id
             * Format: uuid
             * @description Chosen by the caller, so that sending it again makes no second message.
             */
            id: string;
            /** Text */
            text: string;
            /**
             * Utc Offset Minutes
             * @description The user's time zone, east of UTC, for words such as "tomorrow at 9". Default: the server's.
             */
            utc_offset_minutes?: number | null;
        };
        /**
         * Sentence
         * @description A step in plain words. Together, the parts and the details show every parameter in full.
         */
        Sentence: {
            /** Details */
            details: components["schemas"]["Detail"][];
            /** En */
            en: components["schemas"]["SentencePart"][];
            /** Zh */
            zh: components["schemas"]["SentencePart"][];
        };
        /** SentencePart */
        SentencePart: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "words" | "value" | "reference";
            /**
             * Text
             * @description Invisible characters are spelled out, as in `⟨U+200B⟩`.
             */
            text: string;
        };
        ServerFrame: components["schemas"]["RunFrame"] | components["schemas"]["ConversationFrame"] | components["schemas"]["WaitingFrame"] | components["schemas"]["RefusedFrame"];
        /** SessionView */
        SessionView: {
            /** Chat Enabled */
            chat_enabled: boolean;
            /**
             * Csrf Token
             * @description With a cookie, send this as `X-CSRF-Token` on every request that changes something.
             */
            csrf_token: string | null;
            /** Email */
            email: string | null;
            /** Has Password */
            has_password: boolean;
            /** Has Sso */
            has_sso: boolean;
            /** Message Chars */
            message_chars: number;
            /**
             * Model
             * @description The model that plans. With none, only typed commands work.
             */
            model: string | null;
            /** Powers */
            powers: components["schemas"]["Power"][];
            /** Temporal Namespace */
            temporal_namespace: string;
            /**
             * Temporal Ui Url
             * @description Shown to admins and operators only.
             */
            temporal_ui_url: string | null;
            user: components["schemas"]["UserView"];
        };
        /** Sessions */
        Sessions: {
            /** Ids */
            ids: string[];
        };
        /** SetPasswordInput */
        SetPasswordInput: {
            /**
             * Current Password
             * @description Needed if the account has one.
             */
            current_password?: string | null;
            /**
             * Email
             * @description Needed, and taken, only if the account has none yet.
             */
            email?: string | null;
            /** New Password */
            new_password: string;
        };
        /** SettingsView */
        SettingsView: {
            execution_cap: components["schemas"]["ExecutionMode"];
            /** @description The one in force, which is lower than the one chosen if the cap has fallen or the token that chose it ended. */
            execution_mode: components["schemas"]["ExecutionMode"];
            mode: components["schemas"]["ConversationMode"];
            /** Model Id */
            model_id: string | null;
            /**
             * Profile Id
             * Format: uuid
             */
            profile_id: string;
            /** Switched Off */
            switched_off: string[];
        };
        /** ShareInput */
        ShareInput: {
            /**
             * Conversation Id
             * @description With its plans and runs.
             */
            conversation_id?: string | null;
            /**
             * Hours
             * @default 24
             */
            hours?: number;
            /**
             * Reader Id
             * Format: uuid
             */
            reader_id: string;
            /** Run Id */
            run_id?: string | null;
        };
        /** ShareRoutineInput */
        ShareRoutineInput: {
            /**
             * Roles
             * @description People of these roles can read and run it, with their own permissions.
             */
            roles: components["schemas"]["Role"][];
        };
        /** ShareView */
        ShareView: {
            /** Conversation Id */
            conversation_id: string | null;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Last Read At */
            last_read_at: string | null;
            owner: components["schemas"]["Colleague"];
            reader: components["schemas"]["Colleague"];
            /** Run Id */
            run_id: string | null;
        };
        /** SignInInput */
        SignInInput: {
            /**
             * Secret
             * @description What follows `#` in a sign-in link.
             */
            secret: string;
        };
        /** SignInLink */
        SignInLink: {
            /** Url */
            url: string;
        };
        /** SignInOptions */
        SignInOptions: {
            /**
             * Password Chars
             * @description The least that a new password has.
             * @default 12
             */
            password_chars: number;
            /** Passwords */
            passwords: boolean;
            /**
             * Sso
             * @description The provider's name, if there is single sign-on.
             */
            sso: string | null;
        };
        /** SkillDetail */
        SkillDetail: {
            /**
             * Added At
             * Format: date-time
             */
            added_at: string;
            /** Description */
            description: string;
            /** Enabled */
            enabled: boolean;
            /** Files */
            files: string[];
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Ignored Tools
             * @description Entries of `allowed-tools` that unlock nothing here.
             */
            ignored_tools: string[];
            /** Instructions */
            instructions: string;
            /** Name */
            name: string;
            /**
             * Only By Name
             * @description It says `disable-model-invocation`, so only a message that names it brings it up.
             */
            only_by_name: boolean;
            /** Shared */
            shared: boolean;
            /**
             * Tools
             * @description The capabilities that loading it unlocks, as patterns.
             */
            tools: string[];
        };
        /** SkillFileInput */
        SkillFileInput: {
            /**
             * Content
             * Format: base64
             */
            content: string;
            /** Path */
            path: string;
        };
        /** SkillInput */
        SkillInput: {
            /**
             * Files
             * @description One Markdown file, one zip, or the files of a folder with their relative paths.
             */
            files: components["schemas"]["SkillFileInput"][];
            /**
             * Shared
             * @default false
             */
            shared?: boolean;
        };
        /** SkillView */
        SkillView: {
            /**
             * Added At
             * Format: date-time
             */
            added_at: string;
            /** Description */
            description: string;
            /** Enabled */
            enabled: boolean;
            /** Files */
            files: string[];
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Ignored Tools
             * @description Entries of `allowed-tools` that unlock nothing here.
             */
            ignored_tools: string[];
            /** Name */
            name: string;
            /**
             * Only By Name
             * @description It says `disable-model-invocation`, so only a message that names it brings it up.
             */
            only_by_name: boolean;
            /** Shared */
            shared: boolean;
            /**
             * Tools
             * @description The capabilities that loading it unlocks, as patterns.
             */
            tools: string[];
        };
        /** Sources */
        Sources: {
            /**
             * Sources
             * @description Best first.
             */
            sources: components["schemas"]["PassageView"][];
        };
        /** SsoRedirect */
        SsoRedirect: {
            /**
             * Url
             * @description Send the browser there. It comes back to `/app/chat`, or to `/app/sign-in?error=CODE`.
             */
            url: string;
        };
        /**
         * StartBackgroundTaskInput
         * @description Its `text` is the instruction. The task does not read the conversation.
         */
        StartBackgroundTaskInput: {
            /**
             * At
             * @description Default: now.
             */
            at?: string | null;
            /**
             * Attachments
             * @description Paths of files in the sender's workspace.
             * @default []
             */
            attachments?: string[];
            /** Device Id */
            device_id: string | null;
            /**
             * Id
             * Format: uuid
             * @description Chosen by the caller, so that sending it again makes no second message.
             */
            id: string;
            /** Text */
            text: string;
            /**
             * Title
             * @default
             */
            title?: string;
            /**
             * Utc Offset Minutes
             * @description The user's time zone, east of UTC, for words such as "tomorrow at 9". Default: the server's.
             */
            utc_offset_minutes?: number | null;
        };
        /** StartScriptInput */
        StartScriptInput: {
            /** Code */
            code: string;
            /**
             * Device Id
             * @description Default: the one live provider of the tools that it names.
             */
            device_id?: string | null;
            /**
             * Id
             * @description Chosen by the caller, so that sending the request again starts no second script.
             */
            id?: string | null;
            /**
             * Timeout Ms
             * @description Shortens its time in all.
             */
            timeout_ms?: number | null;
        };
        /** StartSsoInput */
        StartSsoInput: {
            /**
             * Invitation
             * @description An invitation's secret, to accept it with single sign-on.
             */
            invitation?: string | null;
        };
        /** StepChange */
        StepChange: {
            after: components["schemas"]["Sentence"];
            before: components["schemas"]["Sentence"];
            /** Number */
            number: number;
        };
        /** StepDraft */
        "StepDraft-Input": {
            /** Capability */
            capability: string;
            /**
             * Id
             * @description The name by which later steps refer to this one. Default: `step1`, `step2` and so on.
             */
            id?: string | null;
            /** Params */
            params?: {
                [key: string]: unknown;
            };
            /** Timeout S */
            timeout_s?: number | null;
            /**
             * Version
             * @description Refuse the plan unless the capability has this version.
             */
            version?: number | null;
        };
        /** StepDraft */
        "StepDraft-Output": {
            /** Capability */
            capability: string;
            /**
             * Id
             * @description The name by which later steps refer to this one. Default: `step1`, `step2` and so on.
             */
            id: string | null;
            /** Params */
            params: {
                [key: string]: unknown;
            };
            /** Timeout S */
            timeout_s: number | null;
            /**
             * Version
             * @description Refuse the plan unless the capability has this version.
             */
            version: number | null;
        };
        /** StepResult */
        StepResult: {
            /**
             * Allowed Until
             * @description When its device stops acting, if it has not finished.
             */
            allowed_until: string | null;
            /**
             * Artifacts
             * @description The files that have arrived. They may follow the result by a moment.
             * @default []
             */
            artifacts: components["schemas"]["ArtifactName"][];
            /** @default none */
            effect: components["schemas"]["Effect"];
            /** Ended At */
            ended_at: string | null;
            error: components["schemas"]["Failure"] | null;
            evidence: components["schemas"]["Evidence"] | null;
            /** How Known */
            how_known: string | null;
            /** Id */
            id: string;
            /** Index */
            index: number;
            /**
             * Log
             * @default []
             */
            log: string[];
            /** Output */
            output: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /** Resolved By */
            resolved_by: string | null;
            /** Started At */
            started_at: string | null;
            /** @description None while the step has no task. Once the run has ended, such a step will never run. */
            state: components["schemas"]["TaskState"] | null;
            /** Task Id */
            task_id: string | null;
            /** @description Set while the step waits for the person at the desk. */
            waits_for: components["schemas"]["DeskWait"] | null;
            /** @description Set if its tool was told to stop and never confirmed that, or if no model confirmed its `verify_prompt`. */
            warning: components["schemas"]["Failure"] | null;
        };
        /** StepView */
        StepView: {
            /**
             * Acts
             * @description It can change something, and Surehand cannot undo that.
             */
            acts: boolean;
            /** Capability */
            capability: string;
            /**
             * Change
             * @description How it differs from the version before.
             */
            change: ("added" | "changed") | null;
            /** Id */
            id: string;
            /** On Server */
            on_server: boolean;
            /** Params */
            params: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            risk: components["schemas"]["Risk"];
            sentence: components["schemas"]["Sentence"];
            /** Timeout S */
            timeout_s: number;
            /** Version */
            version: number;
        };
        /** StopSwitch */
        StopSwitch: {
            /**
             * Restored At
             * @description Set while a restore awaits its review. Nothing runs meanwhile, whatever the switch says.
             */
            restored_at: string | null;
            /** Stopped At */
            stopped_at: string | null;
        };
        /** StopSwitchInput */
        StopSwitchInput: {
            /** Stopped */
            stopped: boolean;
        };
        /**
         * Subject
         * @description What an agreement is asked for.
         * @enum {string}
         */
        Subject: "plan" | "value" | "resume";
        /** Subscribe */
        Subscribe: {
            /**
             * After
             * @description The last cursor seen. It grants nothing: access is checked on every read.
             */
            after: number;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Stream
             * @description `waiting` follows nobody's work, so its id is the client's to choose.
             */
            stream: ("run" | "conversation") | "waiting";
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "subscribe";
        };
        /** SwitchExtensionInput */
        SwitchExtensionInput: {
            /** Enabled */
            enabled: boolean;
        };
        /** SwitchMcpToolsInput */
        SwitchMcpToolsInput: {
            /** Enabled */
            enabled: boolean;
            /**
             * Versions
             * @description By capability, as the admin saw them. A tool that has changed since is not enabled.
             */
            versions: {
                [key: string]: number;
            };
        };
        /** SwitchSkillInput */
        SwitchSkillInput: {
            /** Enabled */
            enabled: boolean;
        };
        /**
         * System
         * @enum {string}
         */
        System: "windows" | "linux";
        /**
         * TablePreview
         * @description How a file reads. Nothing is kept.
         */
        TablePreview: {
            /** Columns */
            columns: string[];
            /** Counts */
            counts: {
                [key: string]: number;
            };
            /** Encoding */
            encoding: string | null;
            /** Key */
            key: string | null;
            /** Mapping */
            mapping: {
                [key: string]: string;
            };
            /** Notes */
            notes: components["schemas"]["Text"][];
            /** Problem Count */
            problem_count: number;
            /**
             * Problems
             * @description The first thousand. With any, it cannot be proposed.
             */
            problems: components["schemas"]["CellProblem"][];
            /**
             * Rows
             * @description The first twenty.
             */
            rows: components["schemas"]["PlannedRow"][];
            /** Sheet */
            sheet: string | null;
            /** Sheets */
            sheets: string[];
        };
        /**
         * TableState
         * @enum {string}
         */
        TableState: "proposed" | "awaiting_approval" | "running" | "pausing" | "paused" | "halted" | "finished" | "stopped";
        /** TableView */
        TableView: {
            /**
             * Complete
             * @description Every row is entered, was entered before with the same values, or was left out on purpose.
             */
            complete: boolean;
            /** Continued By */
            continued_by: string | null;
            /** Counts */
            counts: {
                [key: string]: number;
            };
            /** @description The row under way, or the one that waits for a person. */
            current: components["schemas"]["RowView"] | null;
            error: components["schemas"]["Failure"] | null;
            /** File Name */
            file_name: string;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Key */
            key: string | null;
            mandate: components["schemas"]["MandateView"];
            /** Mapping */
            mapping: {
                [key: string]: string;
            };
            /**
             * Run Id
             * @description The run of that row, or of the reset steps.
             */
            run_id: string | null;
            state: components["schemas"]["TableState"];
            /**
             * Unknown Task Id
             * @description Settle this before resuming.
             */
            unknown_task_id: string | null;
        };
        /**
         * TaskState
         * @enum {string}
         */
        TaskState: "pending" | "awaiting_approval" | "dispatched" | "running" | "succeeded" | "failed" | "timeout" | "cancel_requested" | "cancelled" | "expired" | "unknown_outcome";
        /**
         * Term
         * @description One line of the card, such as the number of rows or the time of day.
         */
        Term: {
            label: components["schemas"]["Text"];
            value: components["schemas"]["Text"];
        };
        /** TerminalRules */
        "TerminalRules-Input": {
            /**
             * Allow
             * @description If there are any, every command of a line must begin as one of these does.
             * @default []
             */
            allow?: string[];
            /**
             * Deny
             * @description No command of a line may have the program and, anywhere, the arguments of one of these.
             * @default []
             */
            deny?: string[];
            /**
             * Enabled
             * @default false
             */
            enabled?: boolean;
        };
        /** TerminalRules */
        "TerminalRules-Output": {
            /**
             * Allow
             * @description If there are any, every command of a line must begin as one of these does.
             * @default []
             */
            allow: string[];
            /**
             * Deny
             * @description No command of a line may have the program and, anywhere, the arguments of one of these.
             * @default []
             */
            deny: string[];
            /**
             * Enabled
             * @default false
             */
            enabled: boolean;
        };
        /**
         * Text
         * @description Words for people, in each language that Surehand speaks.
         */
        Text: {
            /** En */
            en: string;
            /** Zh */
            zh: string;
        };
        /** TimesInput */
        TimesInput: {
            /**
             * Time Zone
             * @description Such as `Europe/Berlin`.
             */
            time_zone: string;
            /**
             * When
             * @description A cron expression, or words such as `weekdays at 09:00`.
             */
            when: string;
        };
        /** TimesPreview */
        TimesPreview: {
            /** Cron */
            cron: string;
            /** Next Firings */
            next_firings: string[];
            /** Time Zone */
            time_zone: string;
        };
        /** TokenView */
        TokenView: {
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Expires At
             * @description None only for the token that `surehand up` keeps.
             */
            expires_at: string | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            /** Scopes */
            scopes: components["schemas"]["Scope"][];
        };
        /**
         * ToolState
         * @enum {string}
         */
        ToolState: "on" | "required" | "switched_off" | "not_in_scene" | "not_in_mode" | "not_in_profile" | "not_granted" | "not_offered" | "denied";
        /** ToolView */
        ToolView: {
            /**
             * Advanced
             * @description The model asks for its family before it uses it.
             */
            advanced: boolean;
            /** Family */
            family: string;
            /** Id */
            id: string;
            state: components["schemas"]["ToolState"];
            summary: components["schemas"]["Text"];
            /** @description For every state but `on`. */
            why: components["schemas"]["Text"] | null;
        };
        /**
         * TurnState
         * @enum {string}
         */
        TurnState: "scheduled" | "starting" | "thinking" | "waiting_for_you" | "running" | "stopping" | "ended";
        /**
         * TurnView
         * @description All that the assistant does about one message, or one background task.
         */
        TurnView: {
            /**
             * Actions
             * @description How many of `limits.turn_actions` it has used.
             */
            actions: number;
            /**
             * Conversation Id
             * Format: uuid
             */
            conversation_id: string;
            /**
             * Device Id
             * Format: uuid
             */
            device_id: string;
            /** Ended At */
            ended_at: string | null;
            /** @description Why it is stopping or ended early. None if the model gave its last answer. */
            error: components["schemas"]["Failure"] | null;
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * Instruction
             * @description This and `title` are empty unless it is a background task.
             */
            instruction: string;
            /**
             * Message Id
             * @description The message that asked for it. None for a background task that the assistant started.
             */
            message_id: string | null;
            scene: components["schemas"]["Scene"];
            /**
             * Start At
             * Format: date-time
             */
            start_at: string;
            state: components["schemas"]["TurnState"];
            /** Title */
            title: string;
        };
        /** Unchecked */
        Unchecked: {
            /** Number */
            number: number;
            reason: components["schemas"]["Text"];
            sentence: components["schemas"]["Sentence"];
        };
        /** UnknownOutcome */
        UnknownOutcome: {
            /**
             * Allowed Until
             * Format: date-time
             * @description Until then the device may still act, so nobody can say that it did not happen.
             */
            allowed_until: string;
            /** @description None if the run is someone else's, and not shared with the caller. */
            evidence: components["schemas"]["OutcomeEvidence"] | null;
            run: components["schemas"]["OverseenRun"];
            /**
             * Started At
             * Format: date-time
             */
            started_at: string;
            /**
             * Task Id
             * Format: uuid
             */
            task_id: string;
        };
        /** Unsubscribe */
        Unsubscribe: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "unsubscribe";
        };
        /** UsageReport */
        UsageReport: {
            /** Days */
            days: string[];
            /**
             * Series
             * @description The largest first.
             */
            series: components["schemas"]["UsageSeries"][];
            total: components["schemas"]["Amounts"];
        };
        /** UsageSeries */
        UsageSeries: {
            /**
             * Days
             * @description One for each of the report's days.
             */
            days: components["schemas"]["Amounts"][];
            /** Key */
            key: string;
            /** Label */
            label: string;
            total: components["schemas"]["Amounts"];
        };
        /** UserView */
        UserView: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Name */
            name: string;
            role: components["schemas"]["Role"];
        };
        /** VerifyAuditInput */
        VerifyAuditInput: {
            /**
             * Head
             * @description One that an earlier verification gave.
             */
            head?: string | null;
        };
        /**
         * WaitInput
         * @description The pulse of a step that waits for the person at the desk, or has just stopped waiting.
         */
        WaitInput: {
            /**
             * Waited S
             * @description In all, since the permit.
             */
            waited_s: number;
            waits_for: components["schemas"]["DeskWait"] | null;
        };
        /**
         * WaitingFrame
         * @description The caller's approvals or unknown outcomes may have changed.
         */
        WaitingFrame: {
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "waiting";
        };
        /**
         * WebhookFormat
         * @enum {string}
         */
        WebhookFormat: "generic" | "slack" | "wecom" | "dingtalk";
        /** WebhookView */
        WebhookView: {
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Enabled */
            enabled: boolean;
            format: components["schemas"]["WebhookFormat"];
            /**
             * Id
             * Format: uuid
             */
            id: string;
            /** Kinds */
            kinds: components["schemas"]["NoticeKind"][];
            /**
             * Language
             * @enum {string}
             */
            language: "en" | "zh";
            last_delivery: components["schemas"]["DeliveryView"] | null;
            /** Name */
            name: string;
            /** Signed */
            signed: boolean;
        };
        /** Welcome */
        Welcome: {
            /** Gateway */
            gateway: string;
            /** Namespace */
            namespace: string;
            /**
             * Own Sites
             * @description The console and Temporal UI. A step that could work them could confirm plans and end runs.
             */
            own_sites: string[];
            /** Queue */
            queue: string;
        };
        /**
         * Work
         * @description What a permitted step is part of, for the desk's prompts and banner.
         */
        Work: {
            /**
             * Id
             * Format: uuid
             * @description The run, or the job that it is a part of. The desk is asked once for all of it.
             */
            id: string;
            /**
             * In Table
             * @description Its job enters the rows of a table, so the desk may allow one dangerous control for all of them.
             * @default false
             */
            in_table: boolean;
            requester: components["schemas"]["Requester"];
            /**
             * Run Id
             * @description Set if it is a part of a job, which may go on with another run.
             */
            run_id: string | null;
            /** @description The step's sentence, as on its card. */
            step: components["schemas"]["Text"];
            /** Step Count */
            step_count: number;
            /** Step Number */
            step_number: number;
            /** Title */
            title: string;
        };
        /** WorkspaceView */
        WorkspaceView: {
            /**
             * Entries
             * @description Of one folder, newest first.
             */
            entries: components["schemas"]["FileEntry"][];
            /**
             * File Bytes
             * @description The largest file that can be uploaded.
             */
            file_bytes: number;
            /** Next Offset */
            next_offset: number | null;
            /** Quota Bytes */
            quota_bytes: number;
            /** Used Bytes */
            used_bytes: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    get_email_notices: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EmailNotices"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    choose_email_notices: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EmailChoices"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EmailNotices"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    test_email: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeliveryView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    sign_out_elsewhere: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    set_password: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetPasswordInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    link_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LinkSsoInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SsoRedirect"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_agent_plans: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AgentPlan"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_approvals: {
        parameters: {
            query?: {
                decided?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApprovalRequest"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_approval: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                approval_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApprovalView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    decide_approval: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                approval_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DecideInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApprovalView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    search_audit: {
        parameters: {
            query?: {
                since?: string | null;
                /** @description Entries before this time. */
                until?: string | null;
                /** @description An action such as `run.ended`, or a family such as `run`. */
                action?: string | null;
                actor?: string | null;
                /** @description A run's id also finds the entries of its confirmation, approvals and permits. */
                subject?: string | null;
                /** @description The `next` of the page before. */
                before?: number | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditPage"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    export_audit_table: {
        parameters: {
            query?: {
                since?: string | null;
                /** @description Entries before this time. */
                until?: string | null;
                /** @description An action such as `run.ended`, or a family such as `run`. */
                action?: string | null;
                actor?: string | null;
                /** @description A run's id also finds the entries of its confirmation, approvals and permits. */
                subject?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    export_audit_chain: {
        parameters: {
            query?: {
                after?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    verify_audit: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["VerifyAuditInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditVerdict"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_background_tasks: {
        parameters: {
            query?: {
                conversation?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TurnView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_colleagues: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Colleague"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_conversations: {
        parameters: {
            query?: {
                before?: string | null;
                before_id?: string | null;
                search?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    create_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    rename_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RenameConversationInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    upload_attachment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
                file_name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedFile"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    start_background_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartBackgroundTaskInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TurnView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_changes: {
        parameters: {
            query?: {
                after?: number;
                wait?: number;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationUpdate"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    export_conversation: {
        parameters: {
            query?: {
                format?: "md" | "json";
                language?: "en" | "zh";
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_messages: {
        parameters: {
            query?: {
                before?: number | null;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationUpdate"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    send_message: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SendMessageInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationUpdate"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_conversation_settings: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    change_conversation_settings: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeSettingsInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingsView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_conversation_tools: {
        parameters: {
            query?: {
                device_id?: string;
            };
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ToolView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_invitations: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InvitationView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    invite_device: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InviteDeviceInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    revoke_invitation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                invitation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_devices: {
        parameters: {
            query?: {
                everyones?: boolean;
                only?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeviceView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    revoke_device: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                device_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    change_device: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                device_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeDeviceInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_capabilities: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                device_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CapabilityView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_screen: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                device_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Screen"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    refresh_screen: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                device_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunUpdate"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_documents: {
        parameters: {
            query?: {
                named?: string;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DocumentPage"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    add_document: {
        parameters: {
            query: {
                name: string;
                shared?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DocumentView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    search_documents: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SearchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sources"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_passages: {
        parameters: {
            query?: {
                first?: number;
                limit?: number;
            };
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PassageView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_execution_caps: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExecutionCaps"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    set_execution_caps: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExecutionCaps"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExecutionCaps"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_extensions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExtensionView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    switch_extension: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                extension_name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SwitchExtensionInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExtensionView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_fleets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FleetSummary"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    propose_fleet: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProposeFleetInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FleetView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_fleet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                fleet_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FleetView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    pause_fleet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                fleet_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FleetView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    resume_fleet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                fleet_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FleetView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_grants: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrantView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    give_grant: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GrantInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrantView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    revoke_grant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                grant_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    narrow_grant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                grant_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NarrowGrantInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrantView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    switch_chat: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChatSwitch"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChatSwitch"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_stop_switch: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StopSwitch"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    set_stop_switch: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StopSwitchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StopSwitch"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    preview_invitation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InvitationSecret"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonInvitationView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_person_invitations: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonInvitationView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    invite_person: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InvitePersonInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewPersonInvitation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    withdraw_person_invitation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                invitation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_mandate_approvals: {
        parameters: {
            query?: {
                decided?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MandateView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_mandates: {
        parameters: {
            query?: {
                kind?: components["schemas"]["MandateKind"] | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MandateView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_mandate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mandate_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MandateView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    confirm_mandate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mandate_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConfirmInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MandateView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    decide_mandate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mandate_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DecideInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MandateView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    withdraw_mandate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mandate_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_mcp_servers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServerView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    add_mcp_server: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpServerInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServerView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    remove_mcp_server: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mcp_server_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    refresh_mcp_server: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mcp_server_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServerView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    set_mcp_secrets: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mcp_server_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["McpSecretsInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServerView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    switch_mcp_tools: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mcp_server_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SwitchMcpToolsInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["McpServerView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_model_assignments: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AssignmentView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    assign_models: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                purpose: components["schemas"]["Purpose"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AssignInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AssignmentView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_model_budgets: {
        parameters: {
            query?: {
                everyone?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BudgetView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    save_model_budget: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BudgetInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BudgetView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    remove_model_budget: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                budget_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_model_calls: {
        parameters: {
            query?: {
                conversation?: string | null;
                before?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CallView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_model_providers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProviderView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    allow_model_provider: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProviderInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProviderView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    remove_model_provider: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    set_model_consent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Consent-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProviderView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_model_usage: {
        parameters: {
            query?: {
                days?: number;
                by?: "model" | "purpose" | "person";
                everyone?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UsageReport"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_models: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    add_model: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddModelInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    change_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeModelInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    test_model: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                model_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_notes: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoteView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    save_note: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NoteInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoteView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_all_notes: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    search_notes: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SearchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoteView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_note: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                note_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    change_note: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                note_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeNoteInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoteView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    oversee_mandates: {
        parameters: {
            query?: {
                before?: string | null;
                before_id?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OverseenMandate"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    oversee_runs: {
        parameters: {
            query?: {
                /** @description A run's id, or text to find whatever its letter case. */
                words?: string;
                status?: components["schemas"]["RunStatus"][];
                only_open?: boolean;
                device_id?: string | null;
                /** @description Also the ended runs that only refreshed a device's screen. */
                refreshes?: boolean;
                /** @description For the next page: the last run's `created_at`. */
                before?: string | null;
                /** @description And its id. */
                before_id?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OverseenRun"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    cancel_any_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_people: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    change_person: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangePersonInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    read_plan_file: {
        parameters: {
            query?: {
                is_json?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/yaml": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanDraft-Output"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    propose_plan: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProposePlanInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_plan: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    confirm_plan: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConfirmPlanInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunUpdate"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    dismiss_plan: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["DismissPlanInput"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    revise_plan: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                plan_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProposePlanInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_policy: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Policy-Output"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    save_policy: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Policy-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Policy-Output"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    explain_decision: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExplainInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Explanation"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_profiles: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProfileView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    add_profile: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProfileInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProfileView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    save_profile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                profile_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProfileInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProfileView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_profile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                profile_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_providers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CapabilityProvider"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    select_provider: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SelectProviderInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeviceName"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    draw_qr_code: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["QrCodeInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QrCode"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_reach: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reach"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_restore: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EpochView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    review_restore: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EpochView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_retention: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RetentionPeriods"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    set_retention: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RetentionPeriods"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RetentionPeriods"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    draft_routine: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DraftRoutineInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoutineDraft"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    read_routine_file: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/yaml": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoutineDocument-Output"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_routine_schema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_routines: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoutineSummary"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    create_routine: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SaveRoutineInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoutineView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_routine: {
        parameters: {
            query?: {
                version?: number | null;
            };
            header?: never;
            path: {
                routine_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoutineView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    save_routine: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                routine_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SaveRoutineInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoutineView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_routine: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                routine_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    dry_run_routine: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                routine_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DryRunInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DryRun"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    export_routine: {
        parameters: {
            query?: {
                version?: number | null;
            };
            header?: never;
            path: {
                routine_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    forget_table_keys: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                routine_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ForgetKeysInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForgottenKeys"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    propose_routine: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                routine_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RunRoutineInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    share_routine: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                routine_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ShareRoutineInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RoutineView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_runs: {
        parameters: {
            query?: {
                /** @description A run's id, or text to find whatever its letter case. */
                words?: string;
                status?: components["schemas"]["RunStatus"][];
                only_open?: boolean;
                device_id?: string | null;
                /** @description Also the ended runs that only refreshed a device's screen. */
                refreshes?: boolean;
                /** @description For the next page: the last run's `created_at`. */
                before?: string | null;
                /** @description And its id. */
                before_id?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListedRun"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_run: {
        parameters: {
            query?: {
                after?: number;
                wait?: number;
            };
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunUpdate"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    cancel_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunUpdate"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    plan_the_rest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    propose_repair: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RepairInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Repair"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    look_for_repair: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlanView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    preview_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TimesInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TimesPreview"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_schedules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScheduleView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    propose_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProposeScheduleInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScheduleView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScheduleView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_firings: {
        parameters: {
            query?: {
                before?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FiringView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    pause_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScheduleView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    resume_schedule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                schedule_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScheduleView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_scripts: {
        parameters: {
            query?: {
                conversation_id?: string | null;
                before?: string | null;
                before_id?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScriptSummary"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    start_script: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartScriptInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScriptView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_script: {
        parameters: {
            query?: {
                after?: number;
                wait?: number;
            };
            header?: never;
            path: {
                script_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScriptView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    cancel_script: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                script_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScriptView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_secrets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SecretView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    save_secret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                secret_name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SecretInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SecretView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_secret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                secret_name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    sign_in_command_line: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CommandLineSignInInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewToken"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    accept_invitation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AcceptInvitationInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    sign_in_with_password: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordSignInInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SessionView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_shares: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ShareView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    give_share: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ShareInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ShareView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    end_share: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                share_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    create_sign_in_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInLink"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_sign_in_options: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInOptions"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_skills: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    add_skill: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SkillInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_skill: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                skill_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillDetail"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    remove_skill: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                skill_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    switch_skill: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                skill_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SwitchSkillInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SkillView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    finish_sso: {
        parameters: {
            query?: {
                state?: string;
                code?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            303: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    start_sso: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartSsoInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SsoRedirect"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_tables: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    propose_table: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProposeTableInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    preview_table: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReadTableInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TablePreview"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_table: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                table_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    pause_table: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                table_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_planned_rows: {
        parameters: {
            query?: {
                /** @description The number of the last row that the caller has. */
                after?: number;
                limit?: number;
            };
            header?: never;
            path: {
                table_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlannedRow"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    propose_rest_of_table: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                table_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    download_table_results: {
        parameters: {
            query?: {
                format?: "csv" | "xlsx";
                language?: "en" | "zh";
            };
            header?: never;
            path: {
                table_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    resume_table: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                table_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResumeTableInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_table_rows: {
        parameters: {
            query?: {
                state?: components["schemas"]["RowState"][];
                /** @description The number of the last row that the caller has. */
                after?: number;
                limit?: number;
            };
            header?: never;
            path: {
                table_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RowView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_artifact: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
                artifact_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    resolve_task: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResolveTaskInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_terminal_rules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TerminalRules-Output"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    save_terminal_rules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TerminalRules-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TerminalRules-Output"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    check_command: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CommandInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommandVerdict"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_tokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TokenView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    create_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateTokenInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewToken"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    revoke_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                token_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_turn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                turn_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TurnView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    stop_turn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                turn_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TurnView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_unknown_outcomes: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UnknownOutcome"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_webhooks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookView"][];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    add_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddWebhookInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewWebhook"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    remove_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                webhook_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    change_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                webhook_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeWebhookInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    test_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                webhook_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeliveryView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    list_workspace: {
        parameters: {
            query?: {
                folder?: string;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkspaceView"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    download_workspace_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file_path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    upload_workspace_file: {
        parameters: {
            query?: {
                overwrite?: boolean;
            };
            header?: never;
            path: {
                file_path: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedFile"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    delete_workspace_file: {
        parameters: {
            query?: {
                recursive?: boolean;
            };
            header?: never;
            path: {
                file_path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
    get_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnHealth"] | components["schemas"]["Health"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description Refused */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
            /** @description Failed */
            "5XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorResponse"];
                };
            };
        };
    };
}
