-- +goose Up
-- What a person or a tool wrote is masked, and then sealed.
CREATE TABLE agent_runs (
    id            TEXT PRIMARY KEY,
    tenant_id     TEXT NOT NULL,
    request       BYTEA NOT NULL,
    phase         TEXT NOT NULL,
    reason        TEXT NOT NULL,
    calls         BIGINT NOT NULL,
    input_tokens  BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    started_at    BIGINT NOT NULL,
    updated_at    BIGINT NOT NULL
);
CREATE INDEX agent_runs_by_tenant ON agent_runs (tenant_id, id);
CREATE INDEX agent_runs_by_age ON agent_runs (updated_at);

CREATE TABLE agent_events (
    run_id TEXT NOT NULL REFERENCES agent_runs (id) ON DELETE CASCADE,
    seq    BIGINT NOT NULL,
    event  BYTEA NOT NULL,
    PRIMARY KEY (run_id, seq)
);
