import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import kr.dogfoot.hwplib.reader.HWPReader;
import kr.dogfoot.hwpxlib.reader.HWPXReader;

/**
 * Opens files with hwplib or hwpxlib. Each line of standard input is a path. Each answer is a JSON
 * string on one line: the reader's complaint, or empty.
 */
final class Strict {
  private static final long PATIENCE_SECONDS = 60;
  private static final byte[] ZIP_MAGIC = {'P', 'K'};

  private Strict() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    PrintStream answers = System.out;
    System.setOut(System.err); // so that nothing the libraries print passes for an answer
    BufferedReader paths = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String path = paths.readLine(); path != null; path = paths.readLine()) {
      answers.println(json(complaint(new File(path))));
    }
  }

  /** Reads on a thread that can be abandoned, since a damaged file may make a reader loop. */
  private static String complaint(File file) throws InterruptedException {
    FutureTask<Object> reading = new FutureTask<>(() -> read(file));
    Thread thread = new Thread(reading);
    thread.setDaemon(true);
    thread.start();
    try {
      reading.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      return "";
    } catch (ExecutionException e) {
      return e.getCause().toString();
    } catch (TimeoutException e) {
      return "no answer in " + PATIENCE_SECONDS + " seconds";
    }
  }

  private static Object read(File file) throws Exception {
    return isZip(file) ? HWPXReader.fromFile(file) : HWPReader.fromFile(file);
  }

  private static boolean isZip(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      return Arrays.equals(in.readNBytes(ZIP_MAGIC.length), ZIP_MAGIC);
    }
  }

  /** Escapes every character, which is valid JSON in any console encoding. */
  private static String json(String text) {
    return text.chars()
        .mapToObj(unit -> String.format("\\u%04x", unit))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
