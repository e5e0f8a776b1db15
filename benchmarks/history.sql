-- A year of work, written straight into the tables. The temporary table `cast_list` says who did how much.
-- A run has 4 tasks, 40 events and 12 audit entries, and came from a turn with 2 messages and 2 model calls.
-- The busy person made every second run. The occasional one made 120 long ago, and 200 others made the rest.
CREATE FUNCTION pg_temp.id(text, bigint) RETURNS uuid LANGUAGE sql IMMUTABLE AS 'SELECT md5($1 || $2)::uuid';

-- A flag or a count that is not named below is off.
DO $$ DECLARE part record; BEGIN
FOR part IN SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'
    AND is_nullable = 'NO' AND column_default IS NULL AND data_type IN ('boolean', 'integer')
LOOP EXECUTE format('ALTER TABLE %I ALTER %I SET DEFAULT %L', part.table_name, part.column_name, 0); END LOOP;
END $$;

INSERT INTO users (id, name, role, created_at, email_kinds, email_language)
SELECT pg_temp.id('user', n), 'member ' || n, 'member', now(), '[]', 'en'
FROM cast_list, generate_series(0, least(199, runs / 100)) n;

INSERT INTO devices (id, owner_id, name, secret_hash, unattended, groups, platform, offers, created_at, has_display,
    desk, polling)
SELECT pg_temp.id('device', n), CASE WHEN n < 3 THEN busy WHEN n < 6 THEN occasional ELSE pg_temp.id('user', n % 200) END,
    'PC-' || n, sha256(n::text::bytea), false, '["office"]', 'win32', (SELECT offers FROM devices WHERE name = 'desk'),
    now(), true, '{}', false
FROM cast_list, generate_series(0, greatest(5, runs / 25 - 5)) n;

INSERT INTO desktop_leases (device_id, fence, expires_at) SELECT id, 0, now() FROM devices ON CONFLICT DO NOTHING;

CREATE TEMP TABLE work AS
SELECT n, pg_temp.id('run', n) AS run, pg_temp.id('plan', n) AS plan, pg_temp.id('job', n) AS job, token,
    CASE WHEN n % 2 = 0 THEN busy WHEN n < 240 THEN occasional ELSE pg_temp.id('user', n / 2 % 200) END AS owner,
    pg_temp.id('device', CASE WHEN n % 2 = 0 THEN n % 3 WHEN n < 240 THEN 3 + n % 3 ELSE 6 + n % 900 END) AS device,
    pg_temp.id('conversation', CASE WHEN n % 4 = 0 THEN 0 ELSE n END) AS conversation,
    now() - (runs - n + 1) * interval '365 days' / runs AS at,
    CASE WHEN n % 2 = 0 AND n <= 10 THEN 'unknown_outcome' WHEN n % 2 = 0 AND n > runs - 10 THEN 'awaiting_approval'
        WHEN n % 4 = 0 AND n <= 240 THEN 'failed' ELSE 'succeeded' END AS status,
    CASE WHEN n <= 240 THEN 'Enter refund order ' ELSE 'Enter order ' END || n AS words
FROM cast_list, generate_series(1, runs) n;

INSERT INTO conversations (id, owner_id, title, revision, updated_at)
SELECT conversation, owner, 'Enter the orders', 2 * max(n) + 1, max(at) FROM work GROUP BY 1, 2 ORDER BY 5;

INSERT INTO jobs (id, kind, owner_id, device_id, scene, conversation_id, top_id, created_at, due_at, ended_at)
SELECT job, 'turn', owner, device, CASE WHEN n % 4 = 2 THEN 'background' ELSE 'chat' END, conversation, job, at, at, at
FROM work
UNION ALL
SELECT pg_temp.id('script', n), 'script', owner, device, NULL, NULL, pg_temp.id('script', n), at, at, at
FROM work WHERE n <= 240;

INSERT INTO scripts (job_id, code, deadline_at, spent_s, changes)
SELECT pg_temp.id('script', n), 'return 1', at, 0, 1 FROM work WHERE n <= 240;

INSERT INTO turns (id, position, request, title, start_at, depth, context, expanded, actions, tally)
SELECT job, 2 * n, words, 'Orders', at, 0, '[]', '[]', 4, '{}' FROM work;

INSERT INTO plans (id, lineage_id, version, owner_id, device_id, conversation_id, job_id, scene, state, digest, title,
    step_count, deadline_s, risk, needs_approval, approval_reasons, extensions, created_at, expires_at)
SELECT plan, plan, 1, owner, device, conversation, job, 'chat', 'confirmed', md5(plan::text), words, 4,
    3600, 'medium', true, '[]', '{}', at, at
FROM work;

INSERT INTO plan_steps (plan_id, index, step_id, capability, version, params, timeout_s)
SELECT plan, step, 'step' || step, 'desktop.click', 1, '{"window": {"title": "Orders"}, "target": {"text": "Save"}}', 30
FROM work, generate_series(0, 3) step ORDER BY n;

INSERT INTO agent_calls (plan_id, token_id, digest) SELECT plan, token, '' FROM work WHERE n % 4 = 2;

ALTER TABLE messages ENABLE ALWAYS TRIGGER index_message;
INSERT INTO messages (id, conversation_id, position, revision, author, state, text, plan_id, turn_id, created_at)
SELECT pg_temp.id('message', 2 * n + side), conversation, 2 * n + side, 2 * n + side, (ARRAY['user', 'model'])[side + 1],
    'done', words, CASE WHEN side = 1 THEN plan END, job, at
FROM work, generate_series(0, 1) side ORDER BY n;

INSERT INTO model_calls (id, owner_id, purpose, conversation_id, job_id, configuration_id, shared, model, provider, images,
    at, deadline, ended_at, input_tokens, output_tokens, charged_tokens, cost)
SELECT pg_temp.id('call', 2 * n + side), owner, 'main', conversation, job, pg_temp.id('model', side), true,
    'model ' || side, 'local', 0, at, at, at, 3000, 200, 3200, 900
FROM work, generate_series(0, 1) side ORDER BY n;

INSERT INTO confirmations (id, plan_id, digest, user_id, source, at)
SELECT plan, plan, md5(plan::text), owner, 'console', at FROM work;

ALTER TABLE runs ENABLE ALWAYS TRIGGER index_run;
INSERT INTO runs (id, confirmation_id, plan_id, owner_id, device_id, job_id, holder_id, digest, reason, status, position,
    last_event, needs_wake, has_workflow, created_at, agreed_at, due_at, ended_at)
SELECT run, plan, plan, owner, device, job, job, md5(plan::text), '', status, 3, 40, false, true, at, at,
    now() + interval '1 day', CASE WHEN status <> 'awaiting_approval' THEN at END
FROM work;

INSERT INTO approvals (id, run_id, step_index, subject, decider, digest, state, created_at, expires_at, decided_by,
    decided_at, self_approved, note)
SELECT run, run, 0, 'plan', 'approver', md5(plan::text), CASE WHEN waits THEN 'open' ELSE 'granted' END, at,
    now() + interval '1 day', CASE WHEN NOT waits THEN owner END, CASE WHEN NOT waits THEN at END, false, ''
FROM work, LATERAL (SELECT status = 'awaiting_approval' AS waits) _;

INSERT INTO tasks (id, run_id, step_index, executor_id, state, effect, params, created_at, nonce, permitted_at,
    allowed_until, intended, extended_s, stop_unconfirmed, awaited, ended_at, output, log, artifacts)
SELECT task, run, step, device, CASE WHEN unknown THEN 'unknown_outcome' ELSE 'succeeded' END,
    CASE WHEN unknown THEN 'unknown' ELSE 'verified' END, '{"window": {"title": "Orders"}, "target": {"text": "Save"}}', at,
    task, at, at, false, 0, false, false, at, '{"found_by": "accessibility", "label": "Save"}',
    '["click Save in Orders: found it by accessibility after 0.0 s"]',
    jsonb_build_array(jsonb_build_object('id', task, 'name', 'after', 'media_type', 'image/png'))
FROM work, generate_series(0, 3) step,
    LATERAL (SELECT pg_temp.id('task', 4 * n + step) AS task, status = 'unknown_outcome' AND step = 3 AS unknown) _
ORDER BY n;

INSERT INTO artifacts (task_id, id, name, media_type, size, created_at)
SELECT id, id, 'after', 'image/png', 50000, created_at FROM tasks WHERE created_at > now() - interval '29 days';

INSERT INTO events (run_id, seq, kind, step_index, at)
SELECT run, seq, 'task.running', (seq - 1) / 10, at FROM work, LATERAL generate_series(1, 40 + 0 * n) seq;

INSERT INTO audit_entries (at, action, actor_id, subject_id, facts, position, previous, hash)
SELECT at, CASE WHEN n <= 240 AND entry = 0 THEN 'user.disabled' ELSE 'task.permitted' END, owner,
    pg_temp.id('task', 4 * n + entry / 3), jsonb_build_object('run', run, 'capability', 'desktop.click'),
    1000 + 12 * n + entry, md5(run::text), md5(plan::text)
FROM work, LATERAL generate_series(0 * n, 11) entry;
