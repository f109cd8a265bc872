-- +goose Up
-- Every BYTEA column is sealed.
CREATE TABLE work_settings (
    tenant_id      TEXT PRIMARY KEY REFERENCES tenants (id),
    retention_days BIGINT NOT NULL,
    webhook        BYTEA
);

CREATE TABLE activities (
    tenant_id  TEXT NOT NULL REFERENCES tenants (id),
    name       TEXT NOT NULL,
    definition BYTEA NOT NULL,
    PRIMARY KEY (tenant_id, name)
);

CREATE TABLE files (
    id         TEXT PRIMARY KEY,
    tenant_id  TEXT NOT NULL REFERENCES tenants (id),
    owner_id   TEXT NOT NULL,
    name       BYTEA NOT NULL,
    shared_as  TEXT, -- the digest of the name, while the whole tenant may use the file
    size       BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX files_shared ON files (tenant_id, shared_as) WHERE shared_as IS NOT NULL;
CREATE INDEX files_by_owner ON files (tenant_id, owner_id, id);

CREATE TABLE file_contents (
    file_id TEXT PRIMARY KEY REFERENCES files (id) ON DELETE CASCADE,
    content BYTEA NOT NULL
);

CREATE TABLE items (
    id              TEXT PRIMARY KEY,
    tenant_id       TEXT NOT NULL REFERENCES tenants (id),
    owner_id        TEXT NOT NULL,
    creator         TEXT NOT NULL,
    activity        TEXT NOT NULL,
    idempotency_key TEXT,
    request_digest  TEXT,
    title           BYTEA,
    status          TEXT NOT NULL,
    mode            TEXT NOT NULL,
    waiting         TEXT NOT NULL DEFAULT '',
    gate            TEXT NOT NULL DEFAULT '', -- JSON
    route           TEXT NOT NULL DEFAULT '',
    cause           TEXT NOT NULL DEFAULT '',
    verdict         TEXT NOT NULL DEFAULT '',
    assignee        TEXT NOT NULL DEFAULT '',
    attempt         BIGINT NOT NULL DEFAULT 1,
    version         BIGINT NOT NULL DEFAULT 0,
    job_id          BIGINT NOT NULL DEFAULT 0, -- the one job that may take the next step
    calling         BOOLEAN NOT NULL DEFAULT FALSE, -- set during a call that must not be made twice
    erased          BOOLEAN NOT NULL DEFAULT FALSE,
    created_at      BIGINT NOT NULL,
    started_at      BIGINT,
    updated_at      BIGINT,
    closed_at       BIGINT
);
CREATE UNIQUE INDEX items_by_key ON items (tenant_id, owner_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
-- An inbox is a tenant's or an owner's, with or without a status. Its other filters need no look at the rows.
CREATE INDEX items_of_tenant ON items (tenant_id, id, mode, activity);
CREATE INDEX items_of_tenant_by_status ON items (tenant_id, status, id, mode, activity);
CREATE INDEX items_of_owner ON items (tenant_id, owner_id, id, mode, activity);
CREATE INDEX items_of_owner_by_status ON items (tenant_id, owner_id, status, id, mode, activity);
CREATE INDEX items_by_day ON items (tenant_id, created_at, route) WHERE route <> '';
CREATE INDEX items_owed_a_step ON items (job_id) WHERE job_id <> 0;
CREATE INDEX items_to_erase ON items (tenant_id, closed_at) WHERE closed_at IS NOT NULL AND NOT erased;

CREATE TABLE item_contents (
    item_id TEXT PRIMARY KEY REFERENCES items (id),
    input   BYTEA NOT NULL,
    run     BYTEA,
    outcome BYTEA
);

CREATE TABLE item_files (
    item_id  TEXT NOT NULL REFERENCES items (id),
    file_id  TEXT NOT NULL REFERENCES files (id),
    role     TEXT NOT NULL,
    position BIGINT NOT NULL,
    PRIMARY KEY (item_id, file_id, role)
);
CREATE INDEX item_files_by_file ON item_files (file_id);

CREATE TABLE approvals (
    id         TEXT PRIMARY KEY,
    tenant_id  TEXT NOT NULL,
    -- A chat's approval has no item. It has who asked, and the reason of its answer.
    item_id    TEXT REFERENCES items (id),
    asker      TEXT NOT NULL DEFAULT '',
    reason     BYTEA,
    tool       TEXT NOT NULL,
    outside    BOOLEAN NOT NULL,
    arguments  BYTEA,
    digest     TEXT NOT NULL,
    state      TEXT NOT NULL,
    decided_by TEXT NOT NULL DEFAULT '',
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX approvals_by_item ON approvals (item_id);
CREATE INDEX approvals_pending ON approvals (tenant_id, id) WHERE state = 'pending';

CREATE TABLE reviews (
    id         TEXT PRIMARY KEY,
    tenant_id  TEXT NOT NULL,
    item_id    TEXT NOT NULL REFERENCES items (id),
    activity   TEXT NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    verdict    TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX reviews_by_activity ON reviews (tenant_id, activity, id);

CREATE TABLE failures (
    id         TEXT PRIMARY KEY,
    tenant_id  TEXT NOT NULL,
    item_id    TEXT NOT NULL REFERENCES items (id),
    activity   TEXT NOT NULL,
    tool       TEXT NOT NULL,
    cause      TEXT NOT NULL,
    class      TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX failures_by_time ON failures (tenant_id, created_at);
CREATE INDEX failures_by_item ON failures (item_id);

CREATE TABLE notifications (
    id         TEXT PRIMARY KEY,
    tenant_id  TEXT NOT NULL,
    owner_id   TEXT NOT NULL,
    item_id    TEXT NOT NULL REFERENCES items (id),
    activity   TEXT NOT NULL,
    kind       TEXT NOT NULL,
    cause      TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX notifications_by_tenant ON notifications (tenant_id, id, owner_id);

CREATE TABLE notifications_read (
    user_id TEXT PRIMARY KEY,
    up_to   TEXT NOT NULL
);

-- A tenant's mapping memory: one row for each file of a memory folder.
CREATE TABLE lessons (
    id        TEXT PRIMARY KEY,
    tenant_id TEXT NOT NULL REFERENCES tenants (id),
    name      TEXT NOT NULL,
    content   BYTEA NOT NULL
);
CREATE INDEX lessons_by_tenant ON lessons (tenant_id, id);
