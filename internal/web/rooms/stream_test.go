package rooms_test

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/chat"
)

// listen opens the room's stream for a page that has seen a version.
func (s *team) listen(token account.Credential, version string) *bufio.Reader {
	request := must(http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.URL+"/rooms/events?room="+s.room+"&after="+version, nil))
	request.Header.Set("Authorization", "Bearer "+token.Secret)
	response, err := s.Client().Do(request) //nolint:bodyclose // when the test ends
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { response.Body.Close() })
	return bufio.NewReader(response.Body)
}

func TestStreamCatchesUpAndEndsWithItsCredential(t *testing.T) {
	s := newTeam(t)
	accounts := account.New(s.DB)
	token := must(accounts.CreateToken(t.Context(), s.lee, account.NewToken{Name: "stream"}))
	s.say(s.kim, chat.Draft{Text: "본 이야기"})
	s.say(s.kim, chat.Draft{Text: "놓친 이야기"})

	if all := string(must(io.ReadAll(s.listen(token, "99")))); !strings.Contains(all, "event: stale") {
		t.Errorf("a page from before a restore is told %s", all)
	}

	stream := s.listen(token, "1")
	for line := ""; line != "event: messages\n"; {
		line = must(stream.ReadString('\n'))
	}
	if missed := must(stream.ReadString('\n')); !strings.Contains(missed, "놓친 이야기") || strings.Contains(missed, "본 이야기") {
		t.Errorf("catching up brings %s", missed)
	}
	if err := accounts.RevokeToken(t.Context(), s.lee, token.ID); err != nil {
		t.Fatal(err)
	}
	s.say(s.kim, chat.Draft{Text: "나중 이야기"})
	if rest := string(must(io.ReadAll(stream))); strings.Contains(rest, "나중 이야기") {
		t.Errorf("a revoked token is still told %s", rest)
	}
}
