package config

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Team is the "team" group of settings: where state is kept, and what the
// operator lets tenants do.
type Team struct {
	DatabaseURL string `yaml:"database_url"`
	KeyFile     string `yaml:"key_file"`
	// Key comes only from SEOGI_KEY, since a settings file gets copied about.
	Key string `yaml:"-"`
	// Workers is how many steps one process runs at once.
	Workers int `yaml:"workers"`
	// RetentionDays is how long closed items keep their content. 0 is for ever.
	RetentionDays int `yaml:"retention_days"`
	// ApprovalExpiry is how long a tool call waits for a person.
	ApprovalExpiry time.Duration `yaml:"approval_expiry"`
	// WebhookHosts are the only hosts, each with or without a port, that webhooks may go to.
	WebhookHosts []string `yaml:"webhook_hosts"`
	// Tools gives each tenant, by name, its tools of MCP servers: names, or patterns such as wiki_*.
	Tools map[string][]string `yaml:"tools"`
}

// Team returns the "team" group, with its variables laid over it.
func (s Settings) Team() (Team, error) {
	t := Team{Workers: 8, RetentionDays: 90, ApprovalExpiry: 72 * time.Hour}
	if err := s.section("team", &t); err != nil {
		return t, err
	}
	if t.KeyFile != "" && !filepath.IsAbs(t.KeyFile) {
		t.KeyFile = filepath.Join(filepath.Dir(s.path), t.KeyFile)
	}
	t.DatabaseURL = cmp.Or(os.Getenv("SEOGI_DATABASE_URL"), t.DatabaseURL)
	t.KeyFile = cmp.Or(os.Getenv("SEOGI_KEY_FILE"), t.KeyFile)
	t.Key = os.Getenv("SEOGI_KEY")
	if hosts := os.Getenv("SEOGI_WEBHOOK_HOSTS"); hosts != "" {
		t.WebhookHosts = strings.Fields(strings.ReplaceAll(hosts, ",", " "))
	}
	for _, number := range []struct {
		name        string
		value       *int
		least, most int
	}{{"workers", &t.Workers, 1, 1000}, {"retention_days", &t.RetentionDays, 0, 36500}} {
		source := s.sourceOf("team") + "." + number.name
		var err error
		if variable := "SEOGI_" + strings.ToUpper(number.name); os.Getenv(variable) != "" {
			source = variable
			*number.value, err = strconv.Atoi(os.Getenv(variable))
		}
		if err != nil || *number.value < number.least || *number.value > number.most {
			least, most := strconv.Itoa(number.least), strconv.Itoa(number.most)
			return t, &Error{source, "must be a whole number from " + least + " to " + most, least + " 이상 " + most + " 이하의 정수여야 합니다"}
		}
	}
	if t.ApprovalExpiry < time.Second {
		return t, &Error{s.sourceOf("team") + ".approval_expiry", "must be a length of time, such as 72h", "72h처럼 시간의 길이로 적어 주세요"}
	}
	return t, nil
}
