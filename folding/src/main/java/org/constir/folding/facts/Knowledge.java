package org.constir.folding.facts;

import java.util.Arrays;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.Fact;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map from values to {@link Note}s. Adding a note takes logarithmic time and shares
 * the rest, so each branch of a program can afford its own.
 *
 * <p>It is a digital search tree: the bits of a value's hash choose the way down.
 */
public final class Knowledge {
  public static final Knowledge NONE = new Knowledge(null);

  /**
   * Beyond this, a value keeps its first notes and its latest, which bounds the work of reading
   * them.
   */
  private static final int MOST_NOTES = 64;

  private static final Note[] NO_NOTES = {};

  @SuppressWarnings(
      "ArrayRecordComponent") // Most lookups only loop, and an iterator would cost more.
  private record Tree(Constant subject, Note[] notes, @Nullable Tree even, @Nullable Tree odd) {}

  private final @Nullable Tree root;

  private Knowledge(@Nullable Tree root) {
    this.root = root;
  }

  public boolean isEmpty() {
    return root == null;
  }

  /** Returns the notes on a value, in an array that must not be changed. */
  public Note[] about(Constant subject) {
    return root == null ? NO_NOTES : find(subject);
  }

  @DontInline
  private Note[] find(Constant subject) {
    Tree tree = root;
    for (int path = subject.hashCode(); tree != null && tree.subject != subject; path >>>= 1) {
      tree = (path & 1) == 0 ? tree.even : tree.odd;
    }
    return tree == null ? NO_NOTES : tree.notes;
  }

  public boolean mentions(Constant subject) {
    return root != null && about(subject).length > 0;
  }

  /** Returns the first fact of a kind that was stated of a value. */
  public <F extends Fact> @Nullable F stated(Constant subject, Class<F> kind) {
    for (Note note : about(subject)) {
      if (note instanceof Note.Stated stated && kind.isInstance(stated.fact())) {
        return kind.cast(stated.fact());
      }
    }
    return null;
  }

  public Knowledge with(Constant subject, Note note) {
    return new Knowledge(inserted(root, subject.hashCode(), subject, note));
  }

  @DontInline
  private static Tree inserted(@Nullable Tree tree, int path, Constant subject, Note note) {
    if (tree == null) {
      return new Tree(subject, new Note[] {note}, null, null);
    } else if (tree.subject == subject) {
      return new Tree(subject, appended(tree.notes, note), tree.even, tree.odd);
    }
    return (path & 1) == 0
        ? new Tree(
            tree.subject, tree.notes, inserted(tree.even, path >>> 1, subject, note), tree.odd)
        : new Tree(
            tree.subject, tree.notes, tree.even, inserted(tree.odd, path >>> 1, subject, note));
  }

  private static Note[] appended(Note[] notes, Note note) {
    for (Note known : notes) {
      if (known.getClass() == note.getClass() && known.equals(note)) {
        return notes;
      }
    }
    Note[] all = Arrays.copyOf(notes, Math.min(notes.length + 1, MOST_NOTES));
    if (notes.length == MOST_NOTES) {
      int half = MOST_NOTES / 2;
      System.arraycopy(notes, half + 1, all, half, half - 1);
    }
    all[all.length - 1] = note;
    return all;
  }
}
