-- +goose Up
CREATE TABLE profiles (
    id         TEXT PRIMARY KEY,
    tenant_id  TEXT NOT NULL REFERENCES tenants (id),
    revision   BIGINT NOT NULL,
    content    BYTEA NOT NULL, -- sealed: the name and the data
    updated_at BIGINT NOT NULL
);
CREATE INDEX profiles_by_tenant ON profiles (tenant_id, id);
