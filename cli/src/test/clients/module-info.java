/** One line is enough: the front end brings the modules that its API mentions. */
module client {
  requires org.constir.frontend;
}
