import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Usage: GridrouteCall CLASS METHOD. Calls it with an argument for each line of standard input. */
public final class GridrouteCall {
  private final String text;
  private int at;

  private GridrouteCall(String text) {
    this.text = text;
  }

  private Object read(Class<?> type) {
    if (type.isArray()) {
      List<Object> items = new ArrayList<>();
      at = text.indexOf('[', at) + 1;
      do {
        if (text.charAt(at) != ']') {
          items.add(read(type.getComponentType()));
        }
      } while (text.charAt(at++) == ',');
      Object array = Array.newInstance(type.getComponentType(), items.size());
      for (int index = 0; index < items.size(); index++) {
        Array.set(array, index, items.get(index));
      }
      return array;
    }
    if (type == char.class) {
      return ((String) read(String.class)).charAt(0);
    }
    if (type == String.class) {
      int first = text.indexOf('"', at) + 1;
      at = text.indexOf('"', first) + 1;
      return text.substring(first, at - 1);
    }
    int first = at++;
    while (",]\n".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return Integer.valueOf(text.substring(first, at).trim());
  }

  public static void main(String[] words) throws Throwable {
    Class<?> owner = Class.forName(words[0]);
    // A helper of the same name takes more than the judge's method does.
    Method method = null;
    for (Method other : owner.getDeclaredMethods()) {
      if (other.getName().equals(words[1]) && !Modifier.isPrivate(other.getModifiers())
          && (method == null || other.getParameterCount() < method.getParameterCount())) {
        method = other;
      }
    }
    if (method == null) {
      System.err.println(words[0] + " has no function " + words[1]);
      System.exit(127);
    }
    GridrouteCall input = new GridrouteCall(new String(System.in.readAllBytes()));
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      arguments.add(input.read(type));
    }
    Constructor<?> constructor = owner.getDeclaredConstructor();
    constructor.setAccessible(true);
    method.setAccessible(true);
    try {
      Object result = method.invoke(constructor.newInstance(), arguments.toArray());
      String text = Arrays.deepToString(new Object[] {result}).replace(", ", ",");
      System.out.println("\ngridroute-result: " + text.substring(1, text.length() - 1));
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }
}
