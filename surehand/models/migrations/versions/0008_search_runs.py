"""Index what runs and conversations are searched by."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "run_pieces",
        sa.Column("run_id", sa.Uuid(), primary_key=True),
        sa.Column("pieces", sa.ARRAY(sa.Text(collation="C")), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], ondelete="CASCADE", deferrable=True, initially="DEFERRED"),
    )
    _create_functions()
    op.execute("INSERT INTO run_pieces SELECT id, pieces_of_run(plan_id, owner_id) FROM runs")
    # Every search reads the whole pending list, and the insert that finds it full merges it. So it is kept short.
    short = {"gin_pending_list_limit": 256}
    op.create_index("run_pieces_pieces_idx", "run_pieces", ["pieces"], postgresql_using="gin", postgresql_with=short)
    op.create_index(
        "runs_error_code_idx", "runs", [sa.text("(error ->> 'code')")], postgresql_where="error IS NOT NULL"
    )
    op.create_index("plan_steps_capability_idx", "plan_steps", ["capability"])
    op.create_index("message_terms_conversation_id_position_idx", "message_terms", ["conversation_id", "position"])
    folded = sa.Computed("search_fold(title)", persisted=True)
    op.add_column("conversations", sa.Column("folded_title", sa.String(), folded, nullable=False))


def _create_functions() -> None:
    # Not `pg_trgm`: it cannot find one or two characters, and in the C locale it drops all Chinese.
    op.execute("""
        CREATE FUNCTION search_pieces(words text, shortest int) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
        RETURN ARRAY(
            SELECT DISTINCT piece COLLATE "C" FROM string_to_array(lower(words), NULL) AS letters,
                unnest(letters, letters[2:], letters[3:]) AS neighbours(one, two, three),
                unnest((ARRAY[one, one || two, one || two || three])[shortest:]) AS piece
            WHERE piece IS NOT NULL
        )
    """)
    op.execute("""
        CREATE FUNCTION pieces_of_run(plan uuid, owner uuid) RETURNS text[] LANGUAGE plpgsql STABLE AS $$
        DECLARE words text := (
            SELECT string_agg(part, ' ') FROM (
                SELECT title FROM plans WHERE id = plan
                UNION SELECT capability FROM plan_steps WHERE plan_id = plan
                UNION SELECT jsonb_path_query(params, 'strict $.** ? (@.type() == "string")') #>> '{}'
                FROM plan_steps WHERE plan_id = plan
            ) AS parts(part)
        );
        BEGIN
            IF length(words) > 4000 THEN RETURN ARRAY['long@' || owner]; END IF;
            RETURN search_pieces(words, 1) || ('@' || owner);
        END $$
    """)
    op.execute("""
        CREATE FUNCTION index_run() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO run_pieces VALUES (NEW.id, pieces_of_run(NEW.plan_id, NEW.owner_id));
            RETURN NULL;
        END $$
    """)
    op.execute("CREATE TRIGGER index_run AFTER INSERT ON runs FOR EACH ROW EXECUTE FUNCTION index_run()")
