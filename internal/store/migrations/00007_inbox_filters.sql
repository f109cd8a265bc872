-- +goose Up
-- Nearly all items end up DONE, so a rare mode or activity among those needs a way in of its own.
CREATE INDEX items_by_status_and_mode ON items (tenant_id, status, mode, id, activity);
CREATE INDEX items_by_status_and_activity ON items (tenant_id, status, activity, id, mode);
