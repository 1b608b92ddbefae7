/** The builder that rules are written on, with its bound on depth and its explanations. */
package org.constir.folding.engine;
