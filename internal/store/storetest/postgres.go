package storetest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/seogi/seogi/internal/store"
)

var errNoPostgres = errors.New("this test needs PostgreSQL: install it, or set SEOGI_TEST_DATABASE_URL")

// A server is a PostgreSQL server with a migrated database to copy.
type server struct {
	once     sync.Once
	err      error
	url      *url.URL
	template string

	// These are set for a server that was started here.
	folder  string
	process *exec.Cmd
	exited  chan struct{}
}

func (s *server) newDatabase() (string, error) {
	s.once.Do(func() { s.err = s.prepare() })
	if s.err != nil {
		return "", s.err
	}
	name := "seogi_test_" + store.NewID()
	return name, s.exec("CREATE DATABASE " + name + " TEMPLATE " + s.template)
}

func (s *server) prepare() (err error) {
	if address := os.Getenv("SEOGI_TEST_DATABASE_URL"); address != "" {
		s.url, err = url.Parse(address)
	} else {
		err = s.start()
	}
	if err != nil {
		return err
	}
	name := "seogi_template_" + store.NewID()
	if err := s.exec("CREATE DATABASE " + name); err != nil {
		return err
	}
	s.template = name
	return migrate(store.Options{URL: s.urlOf(name), Key: key})
}

func (s *server) urlOf(database string) string {
	address := *s.url
	address.Path = "/" + database
	return address.String()
}

func (s *server) drop(database string) error {
	return s.exec("DROP DATABASE " + database + " WITH (FORCE)")
}

func (s *server) exec(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.url.String())
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

func (s *server) start() error {
	programs, err := findPrograms()
	if err != nil {
		return err
	}
	if s.folder, err = os.MkdirTemp("", "seogi-postgres-"); err != nil {
		return err
	}
	port, err := freePort()
	if err != nil {
		return err
	}
	data := filepath.Join(s.folder, "data")
	initdb := exec.Command(filepath.Join(programs, "initdb"), "-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	postgres := exec.Command(filepath.Join(programs, "postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F", "-c", "autovacuum=off")
	if err := errors.Join(confine(initdb, s.folder), confine(postgres, s.folder)); err != nil {
		return err
	}
	if output, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	if err := postgres.Start(); err != nil {
		return err
	}
	s.process, s.exited = postgres, make(chan struct{})
	go func() {
		_ = postgres.Wait() // its state is read below
		close(s.exited)
	}()
	s.url = &url.URL{Scheme: "postgres", User: url.User("postgres"), Host: "127.0.0.1:" + port, Path: "/postgres", RawQuery: "sslmode=disable"}
	for s.exec("SELECT 1") != nil {
		select {
		case <-s.exited:
			return fmt.Errorf("postgres did not start: %s", postgres.ProcessState)
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil
}

func (s *server) stop() {
	if s.process != nil {
		if s.process.Process.Signal(os.Interrupt) != nil {
			_ = s.process.Process.Kill() // Windows has no gentler way
		}
		<-s.exited
	} else if s.template != "" {
		_ = s.drop(s.template) // the tests are over, and nobody is left to tell
	}
	if s.folder != "" {
		os.RemoveAll(s.folder)
	}
}

// findPrograms looks on the PATH, and then where Debian keeps the server.
func findPrograms() (string, error) {
	debians, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	for _, place := range slices.Backward(append(debians, "initdb")) {
		if initdb, err := exec.LookPath(place); err == nil {
			return filepath.Dir(initdb), nil
		}
	}
	return "", errNoPostgres
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}
