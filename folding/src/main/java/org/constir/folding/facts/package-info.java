/** What a folder has been told of its values, or has supposed for one arm of a choice. */
package org.constir.folding.facts;
