-- +goose Up
-- Every BYTEA column is sealed.
CREATE TABLE rooms (
    id         TEXT PRIMARY KEY,
    tenant_id  TEXT NOT NULL REFERENCES tenants (id),
    creator_id TEXT NOT NULL,
    name       BYTEA NOT NULL,
    version    BIGINT NOT NULL DEFAULT 0 -- counts the changes to its messages
);
CREATE INDEX rooms_by_tenant ON rooms (tenant_id, id);

CREATE TABLE room_messages (
    id           TEXT PRIMARY KEY,
    room_id      TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    position     BIGINT NOT NULL, -- the room's version when it was sent
    version      BIGINT NOT NULL, -- and when it last changed
    author_id    TEXT NOT NULL,   -- of the agent's, whoever called it
    by_agent     BOOLEAN NOT NULL,
    recipient_id TEXT NOT NULL,   -- of a secret
    state        TEXT NOT NULL,
    send_key     TEXT,
    content      BYTEA,
    created_at   BIGINT NOT NULL,
    expires_at   BIGINT           -- a secret's time limit, or the lease of the agent's run
);
CREATE UNIQUE INDEX room_messages_in_order ON room_messages (room_id, position);
CREATE INDEX room_messages_by_version ON room_messages (room_id, version);
CREATE UNIQUE INDEX room_messages_by_key ON room_messages (send_key) WHERE send_key IS NOT NULL;
CREATE INDEX room_messages_expiring ON room_messages (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE room_files (
    message_id TEXT PRIMARY KEY REFERENCES room_messages (id) ON DELETE CASCADE,
    content    BYTEA NOT NULL
);

CREATE TABLE room_reads (
    room_id  TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id  TEXT NOT NULL,
    position BIGINT NOT NULL,
    PRIMARY KEY (room_id, user_id)
);
