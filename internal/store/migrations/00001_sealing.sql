-- +goose Up
-- One row, which tells the right key from a wrong one and gives neither away.
CREATE TABLE sealing (
    key_id TEXT PRIMARY KEY
);
