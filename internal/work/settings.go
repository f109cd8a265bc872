package work

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// Settings are a tenant's own choices, within the operator's.
type Settings struct {
	// RetentionDays shortens the time for which closed items keep their content. 0 leaves it to the operator.
	RetentionDays int `json:"retention_days"`
	// WebhookURL, if set, is told of each item's progress.
	WebhookURL string `json:"webhook_url"`
}

// A Setup is a tenant's settings, with the operator's bounds.
type Setup struct {
	Settings
	// WebhookSecret is given only when a new URL is set.
	WebhookSecret string `json:"webhook_secret,omitempty"`
	// MaxRetentionDays is 0 where the operator keeps content for ever.
	MaxRetentionDays int      `json:"max_retention_days"`
	WebhookHosts     []string `json:"webhook_hosts"`
}

func (s *Service) settings(ctx context.Context, q store.Querier, tenant string) (days int, hook webhook, err error) {
	var sealed []byte
	err = q.QueryRowContext(ctx, `SELECT retention_days, webhook FROM work_settings WHERE tenant_id = $1`, tenant).Scan(&days, &sealed)
	if err == nil || errors.Is(err, sql.ErrNoRows) {
		err = s.db.UnsealJSON("work_settings/"+tenant, sealed, &hook)
	}
	return days, hook, err
}

func (s *Service) setup(settings Settings) Setup {
	return Setup{Settings: settings, MaxRetentionDays: s.opts.RetentionDays, WebhookHosts: append([]string{}, s.opts.WebhookHosts...)}
}

// Settings shows an admin the tenant's settings.
func (s *Service) Settings(ctx context.Context, who account.User) (Setup, error) {
	if err := who.Require(account.Admin); err != nil {
		return Setup{}, err
	}
	days, hook, err := s.settings(ctx, s.db, who.Tenant)
	return s.setup(Settings{days, hook.URL}), err
}

// SetSettings lets an admin replace the tenant's settings.
func (s *Service) SetSettings(ctx context.Context, who account.User, settings Settings) (Setup, error) {
	if err := who.Require(account.Admin); err != nil {
		return Setup{}, err
	}
	if most := cmp.Or(s.opts.RetentionDays, 36500); settings.RetentionDays < 0 || settings.RetentionDays > most {
		return Setup{}, refuse.Invalid.Because("retention is 1 to %d days, or 0 for the server's", "보관 기간은 1~%d일이며, 0이면 서버 설정을 따릅니다", most)
	}
	setup := s.setup(settings)
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		_, hook, err := s.settings(ctx, tx, who.Tenant)
		if err == nil && hook.URL != settings.WebhookURL {
			hook, err = s.newWebhook(settings.WebhookURL)
			setup.WebhookSecret = hook.secret()
		}
		if err != nil {
			return err
		}
		sealed, err := s.db.SealJSON("work_settings/"+who.Tenant, hook)
		if err != nil {
			return err
		}
		_, err = tx.Change(ctx, `INSERT INTO work_settings (tenant_id, retention_days, webhook) VALUES ($1, $2, $3)
			ON CONFLICT (tenant_id) DO UPDATE SET retention_days = $2, webhook = $3`, who.Tenant, settings.RetentionDays, sealed)
		if err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "settings.changed", who.Tenant, fmt.Sprintf("retention: %d, webhook: %t", settings.RetentionDays, hook.URL != ""))
	})
	if err != nil {
		return Setup{}, err
	}
	return setup, nil
}
