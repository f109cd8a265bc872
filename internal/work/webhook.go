package work

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const (
	webhookTries   = 10
	webhookTimeout = 15 * time.Second
	maxWebhookURL  = 2000
)

// A webhook is where a tenant is told of its items, signed as standardwebhooks.com specifies.
type webhook struct {
	URL string `json:"url,omitempty"`
	Key []byte `json:"key,omitempty"`
}

func (s *Service) newWebhook(address string) (webhook, error) {
	if address == "" {
		return webhook{}, nil
	}
	hook := webhook{address, make([]byte, 32)}
	rand.Read(hook.Key)
	return hook, s.checkWebhookURL(address)
}

func (w webhook) secret() string {
	if w.URL == "" {
		return ""
	}
	return "whsec_" + base64.StdEncoding.EncodeToString(w.Key)
}

// checkWebhookURL holds a URL to the operator's list. A host listed without a port allows no other than the usual.
func (s *Service) checkWebhookURL(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.User != nil || !store.IsLine(address, maxWebhookURL) {
		return refuse.Invalid.Because("a webhook's URL begins with https:// or http://, and holds no login", "웹훅 URL은 https:// 또는 http://로 시작하고 계정 정보가 없어야 합니다")
	}
	if u.Host == "" || !slices.ContainsFunc(s.opts.WebhookHosts, func(host string) bool { return strings.EqualFold(host, u.Host) }) {
		return refuse.Invalid.Because("webhooks may not go to %q; the operator lists their hosts under team.webhook_hosts",
			"%q(으)로는 웹훅을 보낼 수 없습니다. 운영자가 team.webhook_hosts에 적은 호스트만 쓸 수 있습니다", u.Host)
	}
	return nil
}

// A delivery is a job, and also the body that is posted. It holds none of the item's content.
type delivery struct {
	Version   int          `json:"version"`
	ID        string       `json:"id"`
	Type      NoticeKind   `json:"type"`
	Timestamp time.Time    `json:"timestamp"`
	Data      deliveryData `json:"data"`
}

type deliveryData struct {
	Tenant     string   `json:"tenant_id"`
	Item       string   `json:"item"`
	Activity   string   `json:"activity"`
	Status     Status   `json:"status"`
	Mode       Mode     `json:"mode"`
	Confidence *float64 `json:"confidence,omitempty"`
	Cause      Cause    `json:"cause,omitempty"`
}

func (delivery) Kind() string { return "webhook" }

func (e *edit) queueWebhook(ctx context.Context, n Notification) error {
	_, hook, err := e.s.settings(ctx, e.tx, e.tenant)
	if err != nil || hook.URL == "" {
		return err
	}
	d := delivery{1, n.ID, n.Kind, n.Created, deliveryData{Tenant: e.tenant, Item: e.ID, Activity: e.Activity, Status: e.Status, Mode: e.Mode, Cause: n.Cause}}
	if e.Gate != nil {
		d.Data.Confidence = &e.Gate.Confidence
	}
	_, err = e.s.enqueue(ctx, e.tx, d, &river.InsertOpts{Queue: webhookQueue, MaxAttempts: webhookTries})
	return err
}

type webhookWorker struct {
	river.WorkerDefaults[delivery]
	s *Service
}

func (w *webhookWorker) NextRetry(job *river.Job[delivery]) time.Time {
	return time.Now().Add(w.s.backoff(job.Attempt))
}

func (w *webhookWorker) Work(ctx context.Context, job *river.Job[delivery]) error {
	data := job.Args.Data
	_, hook, err := w.s.settings(ctx, w.s.db, data.Tenant)
	if err != nil || hook.URL == "" {
		return err
	}
	// The operator may have taken the host off the list since.
	if err = w.s.checkWebhookURL(hook.URL); err == nil {
		err = hook.post(ctx, job.Args)
	}
	if err == nil || job.Attempt < job.MaxAttempts {
		return err
	}
	_, recordErr := w.s.edit(ctx, account.System(data.Tenant), data.Item, func(e *edit) error {
		return e.recordFailure(ctx, Failure{Cause: CauseWebhook})
	})
	return errors.Join(err, recordErr)
}

func (w webhook) post(ctx context.Context, d delivery) error {
	body, err := json.Marshal(d)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return err
	}
	now := strconv.FormatInt(time.Now().Unix(), 10)
	mac := hmac.New(sha256.New, w.Key)
	fmt.Fprintf(mac, "%s.%s.%s", d.ID, now, body)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Webhook-Id", d.ID)
	request.Header.Set("Webhook-Timestamp", now)
	request.Header.Set("Webhook-Signature", "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))

	// A redirect could lead to a host that is not on the operator's list.
	client := http.Client{Timeout: webhookTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err // without the URL, which may hold a secret
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook was answered with status %d", response.StatusCode)
	}
	return nil
}
