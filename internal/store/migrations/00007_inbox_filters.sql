-- +goose Up
-- Nearly all items end up DONE, so a rare mode or activity needs a way in of its own.
CREATE INDEX items_by_activity ON items (tenant_id, activity, id, mode);
CREATE INDEX items_by_status_and_mode ON items (tenant_id, status, mode, id, activity, owner_id);
CREATE INDEX items_by_status_and_activity ON items (tenant_id, status, activity, id, mode);
